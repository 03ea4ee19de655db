"""The cut and the shuffle, by a random generator that is the same on every machine."""

from engine.cards import KINDS, PER_PACK

SEEDS = 1 << 32
_WORD = 0xFFFF
_CUT_STREAM, _RANKS_CUT = 0, 13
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


def cut_for_deal(players: int, seed: int) -> int:
    """Return the first dealer: the highest rank cut deals, and those who tie for it cut again."""
    seats, rng = list(range(players)), Rng(seed, _CUT_STREAM)
    while len(seats) > 1:
        cuts = [rng.below(_RANKS_CUT) for _ in seats]
        seats = [seat for place, seat in enumerate(seats) if cuts[place] == max(cuts)]
    return seats[0]


def shuffled_packs(packs: int, seed: int, hand: int) -> bytearray:
    """Return all the cards of so many packs, in the order that a game's seed gives that hand."""
    cards = bytearray()
    for card in range(KINDS):
        cards.extend(bytes((card,)) * (PER_PACK[card] * packs))
    Rng(seed, hand).shuffle(cards)
    return cards
