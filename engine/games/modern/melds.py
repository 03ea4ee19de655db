"""The shapes of melds, the risky ones, and what they and the threes are worth."""

from engine.cards import ACE, BLACK_THREE, FOUR, NATURALS, RANKS, SEVEN, WILDS, points_of
from engine.melds import CANASTA, MIXED_CANASTA, NATURAL_CANASTA, BaseMelds, common_refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.rules import Rules

MOST_WILDS = 2
RISKY_RANKS = (SEVEN, ACE, WILDS)
SEVENS_OR_ACES = 2500  # won by a canasta of them, and lost by a short meld
_WILD_CANASTA = (3000, 2000, 2000, 2000, 2500)  # by its jokers
_SHORT_WILDS = (2000, 2000, 2000, 2000, 2500)
_THREES = (0, 100, 300, 500, 1000)


class Melds(BaseMelds):
    rules: "Rules"
    ranks = range(FOUR, RANKS)
    black_threes = 0

    def shape_refusal(self, rank: int, size: int, wilds: int) -> str | None:
        if size > CANASTA:
            return "A meld stops at 7 cards"
        if rank == SEVEN and wilds:
            return "Sevens take no wilds"
        return common_refusal(rank, size, wilds, MOST_WILDS)

    def is_risky(self, rank: int) -> bool:
        """Return whether the side's meld of this rank is sevens, pure aces or wilds."""
        return rank in (SEVEN, WILDS) or (rank == ACE and not self.wilds[ACE])

    def is_short(self, rank: int) -> bool:
        """Return whether the side has a risky meld of this rank that is not yet a canasta."""
        return 0 < self.size[rank] < CANASTA and self.is_risky(rank)

    def stake(self, rank: int) -> int:
        """Return a risky meld's bonus as a canasta, or its negative score while short, else 0."""
        if not self.size[rank] or not self.is_risky(rank):
            return 0
        is_short, jokers = self.size[rank] < CANASTA, self.jokers[WILDS]
        if rank == WILDS:
            return -_SHORT_WILDS[jokers] if is_short else _WILD_CANASTA[jokers]
        return -SEVENS_OR_ACES if is_short else SEVENS_OR_ACES

    def threes_at_stake(self) -> int:
        """Return the value of the side's threes, which it wins or loses by its canastas."""
        return _THREES[self.red_threes] + _THREES[self.black_threes]

    def score_items(self) -> list[int]:
        """Return the points for cards, threes, mixed and natural canastas, and RISKY_RANKS."""
        mixed = natural = 0
        for rank in NATURALS:
            if self.size[rank] == CANASTA and not self.is_risky(rank):
                mixed += self.wilds[rank] > 0
                natural += not self.wilds[rank]
        return [
            points_of(self.cards) * (1 if self.canastas else -1),
            self.threes_at_stake() * (min(self.canastas, 2) - 1),
            mixed * MIXED_CANASTA,
            natural * NATURAL_CANASTA,
        ] + [self.stake(rank) for rank in RISKY_RANKS]

    def going_out_refusal(self) -> str | None:
        if self.canastas < self.rules.books_to_go_out():
            return "Need 2 canastas to go out"
        if self.rules.finish_first and any(self.is_short(rank) for rank in RISKY_RANKS):
            return "Finish risky melds first"
        return None

    def lay_out(self, three: int) -> None:
        if three == BLACK_THREE:
            self.black_threes += 1
        else:
            self.red_threes += 1

    def copy_to(self, other: "Melds") -> None:
        super().copy_to(other)
        other.black_threes = self.black_threes
