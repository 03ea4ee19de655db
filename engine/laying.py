"""Moves from counts by rank, which is how bots and proposals think of them."""

from engine.cards import JOKER, RANKS, WILDS
from engine.moves import MELD, TAKE, Move
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.view import BaseView


def laying(view: "BaseView", naturals: bytearray, wilds: bytearray) -> Move:
    """The meld, or before the draw the take, that lays these counts.

    Jokers go before twos: they score more on the table and cost more in hand.
    """
    jokers = view.hand[JOKER]
    groups = []
    for rank in range(RANKS):
        count = naturals[rank] if rank != WILDS else 0  # so a hand may stand for `naturals`
        if count or wilds[rank]:
            used = min(jokers, wilds[rank])
            jokers -= used
            groups.append((rank, count, wilds[rank] - used, used))
    return Move(TAKE if view.phase == DRAWING else MELD, groups)


def simple_meld(view: "BaseView", rank: int, naturals: int, wilds: int) -> Move:
    """A meld of one rank, using jokers before twos."""
    jokers = min(wilds, view.hand[JOKER])
    return Move(MELD, ((rank, naturals, wilds - jokers, jokers),))
