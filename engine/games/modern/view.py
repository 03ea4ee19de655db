"""What Modern adds to the shared table and to a seat's view."""

from engine.cards import ACE, BLACK_THREE, FOUR, POINTS, RED_THREE, SEVEN, TWO, WILDS
from engine.games.modern.melds import Melds
from engine.melds import CANASTA
from engine.moves import MELD, TAKE
from engine.table import Table
from engine.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.rules import Rules
    from engine.moves import Move

TALON_STOCK = 9  # with fewer cards in the stock, an opening earns no talon
FIVE = 5  # the naturals that a meld needs before a wild, by the rule of five
CAUGHT, CAUGHT_WITH = 1500, 3  # the penalty for ending with so many sevens, or aces


class ModernTable(Table):
    rules: "Rules"

    def __init__(self, rules: "Rules", totals: list[int], hand: int, turn: int) -> None:
        super().__init__(rules, Melds, totals, hand, turn)
        self.earned_talon = self.laid_natural = False  # in this turn

    def earns_talon(self, melds: Melds, move: "Move") -> bool:
        """Return whether the move is an opening that earns a talon, for a side with these melds."""
        earns = move.action == MELD or (move.action == TAKE and self.rules.take_talon)
        return earns and not melds.opened

    def is_closed(self, side: int, rank: int) -> bool:
        """Return whether a finished canasta bars the side from melding this rank."""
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
        self.earned_talon, self.laid_natural = table.earned_talon, table.laid_natural

    def threes_held(self) -> int:
        return self.hand[BLACK_THREE] + self.hand[RED_THREE]

    def hand_penalties(self) -> list[int]:
        hand = self.hand
        cards = super().hand_penalties()[0] + hand[RED_THREE] * POINTS[BLACK_THREE]
        return [cards] + [CAUGHT * (hand[rank] >= CAUGHT_WITH) for rank in (SEVEN, ACE)]

    def holds_a_natural(self) -> bool:
        return any(self.hand[FOUR:TWO])

    def is_talon_due(self) -> bool:
        """Return whether the seat will be dealt a talon at the end of this turn."""
        return self.earned_talon and self.table.stock_size >= TALON_STOCK

    def wild_refusal(self, rank: int, naturals: int, wild_meld: int) -> str | None:
        """Return why no wild may join a natural rank, or None if one may.

        `naturals` and `wild_meld` count the rank's naturals and the wild meld after the move.
        """
        if 0 < wild_meld < CANASTA:
            return "Finish the wild meld first"
        if not self.melds.opened:
            return None
        if rank == ACE and not self.melds.wilds[ACE]:
            return "Pure aces take no wilds"
        return "A wild needs 5 naturals" if self.rules.rule_of_five and naturals < FIVE else None

    def may_lay(self, rank: int, naturals: int, wilds: int, wild_meld: int | None = None) -> bool:
        """`wild_meld` is the size that the wild meld will have, if not its present one."""
        melds = self.melds
        if self.table.is_closed(self.side, rank) or not melds.fits(rank, naturals, wilds):
            return False
        naturals += melds.size[rank] - melds.wilds[rank]
        wild_meld = melds.size[WILDS] if wild_meld is None else wild_meld
        return not (wilds and rank != WILDS and self.wild_refusal(rank, naturals, wild_meld))

    def can_stay_with(self, size: int, wilds: int) -> bool:
        return size > max(1, wilds)

    def goes_out(self, move: "Move") -> bool:
        return (
            super().goes_out(move)
            and not self.melds.after(move, self.table.top).going_out_refusal()
        )

    def after(self, move: "Move") -> "View":
        view = super().after(move)
        view.earned_talon = self.earned_talon or self.table.earns_talon(self.melds, move)
        view.laid_natural = self.laid_natural or lays_a_natural(move)
        return view


def lays_a_natural(move: "Move") -> bool:
    return any(group[1] for group in move.groups)


def is_seven_or_ace(rank: int) -> bool:
    """Return whether the rank is sevens or aces, of which three in a hand cost a penalty."""
    return rank in (SEVEN, ACE)
