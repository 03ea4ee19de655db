"""What everyone sees of Modern besides the usual, and what one seat does."""

from engine.cards import ACE, BLACK_THREE, FOUR, POINTS, RED_THREE, SEVEN, TWO, WILDS
from engine.games.modern.melds import Melds
from engine.melds import CANASTA
from engine.table import Table
from engine.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.rules import Rules
    from engine.moves import Move

TALON_STOCK = 9  # with fewer cards in the stock, an opening earns no talon
FIVE = 5  # naturals, by the rule of five
CAUGHT, CAUGHT_WITH = 1500, 3  # for a hand that ends with so many sevens, or aces


class ModernTable(Table):
    rules: "Rules"

    def __init__(self, rules: "Rules", totals: list[int], hand: int, turn: int) -> None:
        super().__init__(rules, Melds, totals, hand, turn)
        self.just_opened = self.laid_natural = False  # in this turn

    def is_closed(self, side: int, rank: int) -> bool:
        if self.melds[side].size[rank] == CANASTA:
            return True
        theirs = self.melds[1 - side].size[rank]
        return theirs == CANASTA and self.rules.dead_for_both and rank != WILDS


class View(BaseView):
    table: ModernTable
    rules: "Rules"
    melds: Melds

    def __init__(self, table: ModernTable, seat: int, hand: bytearray) -> None:
        super().__init__(table, seat, hand)
        self.just_opened, self.laid_natural = table.just_opened, table.laid_natural

    def threes_held(self) -> int:
        return self.hand[BLACK_THREE] + self.hand[RED_THREE]

    def liabilities(self) -> list[int]:
        hand = self.hand
        cards = super().liabilities()[0] + hand[RED_THREE] * POINTS[BLACK_THREE]
        return [cards] + [CAUGHT * (hand[rank] >= CAUGHT_WITH) for rank in (SEVEN, ACE)]

    def holds_a_natural(self) -> bool:
        return any(self.hand[FOUR:TWO])

    def is_talon_due(self) -> bool:
        return self.just_opened and self.table.stock_size >= TALON_STOCK

    def wild_refusal(self, rank: int, naturals: int, wild_meld: int) -> str | None:
        """Why no wild may join a natural rank, in a move that leaves those counts."""
        if 0 < wild_meld < CANASTA:
            return "Finish the wild meld first"
        if not self.melds.opened:
            return None
        if rank == ACE and not self.melds.wilds[ACE]:
            return "Pure aces take no wilds"
        return "A wild needs 5 naturals" if self.rules.rule_of_five and naturals < FIVE else None

    def may_lay(self, rank: int, naturals: int, wilds: int) -> bool:
        melds = self.melds
        if self.table.is_closed(self.side, rank) or not melds.fits(rank, naturals, wilds):
            return False
        naturals += melds.size[rank] - melds.wilds[rank]
        return not (
            wilds and rank != WILDS and self.wild_refusal(rank, naturals, melds.size[WILDS])
        )

    def can_stay_with(self, size: int, wilds: int) -> bool:
        return size > max(1, wilds)

    def goes_out(self, move: "Move") -> bool:
        return (
            super().goes_out(move)
            and not self.melds.after(move, self.table.top).going_out_refusal()
        )

    def after(self, move: "Move") -> "View":
        view = super().after(move)
        view.just_opened = self.just_opened or not self.melds.opened
        view.laid_natural = self.laid_natural or lays_a_natural(move)
        return view


def lays_a_natural(move: "Move") -> bool:
    return any(group[1] for group in move.groups)


def is_guarded(rank: int) -> bool:
    """Sevens and aces, of which three in a hand cost a penalty."""
    return rank in (SEVEN, ACE)
