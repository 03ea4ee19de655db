"""What one side has laid on the table. Each game adds its shapes and its bonuses."""

from engine.cards import JOKER, KINDS, MELDABLE, NO_CARD, RANKS, TWO, WILDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    from engine.moves import Move

SMALLEST_MELD = 3
FEWEST_NATURALS = 2
CANASTA = 7
NATURAL_CANASTA = 500
MIXED_CANASTA = 300
GOING_OUT = 100
RED_THREE_BONUS = 100


class BaseMelds:
    """One side's melds, one for each rank.

    By rank, `size` counts all the cards, `wilds` the twos and jokers, and `jokers` those alone.
    """

    ranks = MELDABLE  # the ranks that can be melded
    restarts = False  # whether a canasta is put aside, so that its rank can be started again

    def __init__(self, rules: "Any") -> None:
        self.rules = rules
        self.size = bytearray(RANKS)
        self.wilds = bytearray(RANKS)
        self.jokers = bytearray(RANKS)
        self.cards = bytearray(KINDS)  # every melded card, counted by kind
        self.red_threes = 0
        self.canastas = 0
        self.opened = False

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def shape_refusal(self, rank: int, size: int, wilds: int) -> str | None:
            """Return why `size` cards, `wilds` of them wild, are not a meld; or None."""
            raise NotImplementedError

        def score_items(self) -> list[int]:
            """Return the parts of the side's score for the cards on the table, as of now."""
            raise NotImplementedError

        def going_out_refusal(self) -> str | None:
            """Return why these melds do not let the side go out, or None if they do."""
            raise NotImplementedError

    def add(self, rank: int, naturals: int, twos: int = 0, jokers: int = 0) -> bool:
        """Add cards to the rank's meld, and return whether they completed a canasta."""
        before, cards = self.size[rank], self.cards
        self.size[rank] += naturals + twos + jokers
        self.wilds[rank] += twos + jokers
        self.jokers[rank] += jokers
        cards[rank] += naturals
        cards[TWO] += twos
        cards[JOKER] += jokers
        self.opened = True
        completed = before < CANASTA <= self.size[rank]
        self.canastas += completed
        return completed

    def lay_out(self, three: int) -> None:
        """Put a three on the table for its bonus."""
        self.red_threes += 1

    def after(self, move: "Move", top: int = NO_CARD) -> "Self":
        """Return a copy with the move's cards melded. A take needs the pile's `top` card."""
        other = type(self)(self.rules)
        self.copy_to(other)
        for rank, naturals, twos, jokers in move.groups_with(top):
            other.add(rank, naturals, twos, jokers)
        return other

    def copy_to(self, other: "Any") -> None:
        """Make `other` hold the same cards as these melds."""
        other.size[:] = self.size
        other.wilds[:] = self.wilds
        other.jokers[:] = self.jokers
        other.cards[:] = self.cards
        other.red_threes = self.red_threes
        other.canastas = self.canastas
        other.opened = self.opened

    def scarce_books(self) -> int:
        """Return how many the side has of the books that its wilds may have to make to go out."""
        return self.canastas

    def fits(self, rank: int, naturals: int, wilds: int) -> bool:
        """Return whether the rank's meld would have a legal shape with these cards added."""
        size = self.size[rank] + naturals + wilds
        return not self.shape_refusal(rank, size, self.wilds[rank] + wilds)

    def is_natural_canasta(self, rank: int) -> bool:
        return self.size[rank] >= CANASTA and not self.wilds[rank]

    def spoilt_by(self, move: "Move") -> bool:
        """Return whether the move puts a wild on a natural canasta."""
        return any(
            (group[2] or group[3]) and self.is_natural_canasta(group[0]) for group in move.groups
        )


def common_refusal(rank: int, size: int, wilds: int, most_wilds: int) -> str | None:
    """Check a meld's shape by the rules that all games share. Return the refusal, or None."""
    if rank != WILDS and wilds > most_wilds:
        return f"At most {most_wilds} wilds in a meld"
    if size < SMALLEST_MELD:
        return "A meld needs 3 cards"
    if rank == WILDS:
        return None if size == wilds else "Ranks don't mix in a meld"
    return "A meld needs 2 naturals" if size - wilds < FEWEST_NATURALS else None
