"""The shapes of melds, and what they are worth."""

from engine.cards import BLACK_THREE, MELDABLE, NATURALS, is_wild, points_of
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
    from engine.games.canasta.rules import Rules

MOST_WILDS = 3


class Melds(BaseMelds):
    rules: "Rules"

    def shape_refusal(self, rank: int, size: int, wilds: int) -> str | None:
        if rank == BLACK_THREE and wilds:
            return "Black 3s take no wilds"
        return common_refusal(rank, size, wilds, MOST_WILDS)

    def score_items(self) -> list[int]:
        """Return the points for cards, natural canastas, mixed canastas and red threes."""
        natural = 0
        for rank in NATURALS:
            natural += self.is_natural_canasta(rank)
        red_threes = self.red_threes * RED_THREE_BONUS
        doubled = self.red_threes >= (4 if self.rules.packs == 2 else 5)
        if doubled and (self.opened or self.rules.double_penalty):
            red_threes *= 2
        return [
            points_of(self.cards),
            natural * NATURAL_CANASTA,
            (self.canastas - natural) * MIXED_CANASTA,
            red_threes if self.opened else -red_threes,
        ]

    def going_out_refusal(self) -> str | None:
        needed = self.rules.canastas
        if self.canastas >= needed:
            return None
        return "Need 2 canastas to go out" if needed == 2 else "Need a canasta to go out"

    def room_for_wilds(self, rank: int) -> int:
        """Return how many more wilds the rank's meld may take."""
        return 0 if rank == BLACK_THREE else MOST_WILDS - self.wilds[rank]

    def completed_by(self, card: int) -> int | None:
        """Return the rank of a meld that `card` would make a canasta, or None."""
        for rank in MELDABLE:
            if self.size[rank] == CANASTA - 1 and (
                card == rank or (is_wild(card) and self.room_for_wilds(rank))
            ):
                return rank
        return None
