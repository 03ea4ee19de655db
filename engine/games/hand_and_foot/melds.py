"""Melds and books: their shapes, what they are worth, and those that going out needs."""

from engine.cards import FOUR, SEVEN, WILDS, points_of
from engine.melds import (
    CANASTA,
    MIXED_CANASTA,
    NATURAL_CANASTA,
    RED_THREE_BONUS,
    BaseMelds,
    common_refusal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.rules import Rules

MOST_WILDS = 3
WILD_BOOK = 1500
CLEAN, DIRTY, WILD = range(3)  # the kinds of book
BOOK_BYTES = 3
_KIND_NAMES = "clean dirty wild"


class Melds(BaseMelds):
    """One side's melds. With the option `closed`, a finished book moves to `books`."""

    rules: "Rules"

    def __init__(self, rules: "Rules") -> None:
        super().__init__(rules)
        self.ranks = range(FOUR, WILDS + rules.wild_books)
        self.restarts = rules.closed
        self.books = b""  # each one's rank, wilds and jokers
        self.tally = bytearray(3)  # all books, by kind

    def most_wilds(self, naturals: int) -> int:
        """Return the most wilds that a meld of so many naturals may have."""
        return min(MOST_WILDS, naturals - 1 if self.rules.more_wilds else naturals // 2)

    def shape_refusal(self, rank: int, size: int, wilds: int) -> str | None:
        if self.restarts and size > CANASTA:
            return "A book stops at 7 cards"
        reason = common_refusal(rank, size, wilds, MOST_WILDS)
        if reason or rank == WILDS or wilds <= self.most_wilds(size - wilds):
            return reason
        return "Need more naturals" if self.rules.more_wilds else "Need 2 naturals per wild"

    def score_items(self) -> list[int]:
        """Return the points for cards, for clean, prized, dirty and wild books, and red threes."""
        clean, dirty, wild = self.tally
        prized = self.prized_books()
        return [
            points_of(self.cards, self.rules.values_of_cards),
            (clean - prized) * NATURAL_CANASTA,
            prized * self.rules.sevens,
            dirty * MIXED_CANASTA,
            wild * WILD_BOOK,
            self.red_threes * RED_THREE_BONUS,
        ]

    def is_prized(self, rank: int) -> bool:
        """Whether the rank's meld is, or could become, a clean book that beats any other."""
        return rank == SEVEN and self.rules.sevens > NATURAL_CANASTA and not self.wilds[SEVEN]

    def prized_books(self) -> int:
        """Return the number of clean books of sevens, if they have a bonus of their own."""
        if self.rules.sevens == NATURAL_CANASTA:
            return 0
        books = self.books
        closed = [books[at : at + 2] for at in range(0, len(books), BOOK_BYTES)]
        return closed.count(bytes((SEVEN, 0))) + self.is_natural_canasta(SEVEN)

    def missing(self) -> list[int]:
        """Return how many more books of each kind the side needs to go out."""
        rules = self.rules
        wanted = rules.clean, rules.dirty, rules.wild_books
        return [max(0, needed - made) for needed, made in zip(wanted, self.tally)]

    def scarce_books(self) -> int:
        return self.tally[DIRTY]

    def going_out_refusal(self) -> str | None:
        for kind, count in enumerate(self.missing()):
            if count:
                return f"Need {count} more {_KIND_NAMES.split()[kind]} book" + "s" * (count > 1)
        return None

    def add(self, rank: int, naturals: int, twos: int = 0, jokers: int = 0) -> bool:
        if self.size[rank] >= CANASTA:
            self.tally[self._kind(rank)] -= 1
        completed = super().add(rank, naturals, twos, jokers)
        if self.size[rank] >= CANASTA:
            self.tally[self._kind(rank)] += 1
            if self.restarts:
                self.books += bytes((rank, self.wilds[rank], self.jokers[rank]))
                self.size[rank] = self.wilds[rank] = self.jokers[rank] = 0
        return completed

    def copy_to(self, other: "Melds") -> None:
        super().copy_to(other)
        other.books = self.books
        other.tally[:] = self.tally

    def _kind(self, rank: int) -> int:
        return WILD if rank == WILDS else DIRTY if self.wilds[rank] else CLEAN
