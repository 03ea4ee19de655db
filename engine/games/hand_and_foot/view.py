"""What Hand and Foot adds to the shared table and to a seat's view."""

from engine.cards import BLACK_THREE, RED_THREE
from engine.games.hand_and_foot.melds import Melds
from engine.table import Table
from engine.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.rules import Rules
    from engine.moves import Move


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
        return super().hand_penalties() + [self.hand[RED_THREE] * self.rules.red_three_fine()]

    def dearest_three(self) -> int:
        """Return the three in hand that would cost most. With none, return the black three."""
        hand, rules = self.hand, self.rules
        is_black_dearer = hand[BLACK_THREE] and rules.black_cost > rules.red_cost
        return RED_THREE if hand[RED_THREE] and not is_black_dearer else BLACK_THREE

    def goes_out(self, move: "Move") -> bool:
        return self.is_in_foot() and super().goes_out(move)

    def may_lay(self, rank: int, naturals: int, wilds: int) -> bool:
        """Whether a bot may lay these cards. It keeps its wilds off sevens that are prized."""
        return not (wilds and self.melds.is_prized(rank)) and super().may_lay(rank, naturals, wilds)

    def can_stay_with(self, size: int, wilds: int) -> bool:
        return size > 1 or not self.is_in_foot()
