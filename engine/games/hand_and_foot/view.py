"""What Hand and Foot adds to the shared table and to a seat's view."""

from engine.cards import RED_THREE
from engine.games.hand_and_foot.melds import Melds
from engine.table import Table
from engine.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.rules import Rules
    from engine.moves import Move


def red_three_fine(rules: "Rules") -> int:
    """Return the penalty for a red three left in a hand or a foot when the hand ends."""
    return 500 if rules.red_fine else 100


class FootTable(Table):
    rules: "Rules"

    def __init__(self, rules: "Rules", totals: list[int], hand: int, turn: int) -> None:
        super().__init__(rules, Melds, totals, hand, turn)
        self.played_foot = bytearray(rules.players)  # whether each seat has played from its foot

    def take_size(self) -> int:
        return min(self.pile_size, self.rules.take or self.pile_size)


class View(BaseView):
    table: FootTable
    rules: "Rules"
    melds: Melds

    def is_in_foot(self) -> bool:
        return not self.table.aside_sizes[self.seat]

    def partners_are_in_foot(self) -> bool:
        return all(self.table.played_foot[seat] for seat in self.rules.partners_of(self.seat))

    def hand_penalties(self) -> list[int]:
        return super().hand_penalties() + [self.hand[RED_THREE] * red_three_fine(self.rules)]

    def goes_out(self, move: "Move") -> bool:
        return self.is_in_foot() and super().goes_out(move)

    def can_stay_with(self, size: int, wilds: int) -> bool:
        return size > 1 or not self.is_in_foot()
