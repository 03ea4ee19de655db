"""A random number generator that is the same on every machine and never allocates on the badge."""

SEEDS = 1 << 32
_WORD = 0xFFFF
_WARM_UP = 16  # rounds after which neighbouring seeds look unrelated


class Rng:
    """The sfc16 algorithm: four 16-bit words, so every step stays a small integer.

    Saved games and logged seeds depend on this sequence, so it must never change.
    Each `stream` of one seed is a sequence of its own.
    """

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._a = seed & _WORD
        self._b = (seed >> 16) & _WORD
        self._c = stream & _WORD
        self._counter = 1
        for _ in range(_WARM_UP):
            self.below(1)

    def below(self, limit: int) -> int:
        """Return a uniformly random number from 0 to `limit` - 1. `limit` is at most 65536."""
        while True:
            b, c = self._b, self._c
            word = (self._a + b + self._counter) & _WORD
            self._counter = (self._counter + 1) & _WORD
            self._a = b ^ (b >> 5)
            self._b = (c * 9) & _WORD
            self._c = ((c << 6 | c >> 10) + word) & _WORD
            # The last, incomplete run of `limit` values would favour low numbers.
            if word - word % limit + limit <= _WORD + 1:
                return word % limit

    def shuffle(self, cards: bytearray) -> None:
        for last in range(len(cards) - 1, 0, -1):
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
