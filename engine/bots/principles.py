"""The questions that every game's principles ask about a move.

A game's `principles` module has `PRINCIPLES`, the sayings, and `broken(view, move)`, the numbers of
those that a legal move goes against. A saying's place is its number in stored records.
"""

from engine.build_moves import simple_meld
from engine.cards import NATURALS, WILDS
from engine.melds import CANASTA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from engine.view import BaseView


def rounds_left(view: "BaseView") -> int:
    """Return how many more times every player can draw."""
    return view.table.stock_size // (view.rules.players * view.rules.draw)


def makes_book(view: "BaseView", move: "Move") -> bool:
    return view.melds.after(move, view.table.top).canastas > view.melds.canastas


def mixes_wilds(move: "Move") -> bool:
    """Return whether the move lays a wild among natural cards."""
    return any(rank != WILDS and twos + jokers for rank, _, twos, jokers in move.groups)


def ready_book(view: "BaseView") -> "Move | None":
    """Find a meld that makes a canasta and stays in, with as few wilds as can be."""
    spare = view.wilds_held()
    for wilds in range(spare + 1) if view.melds.opened else ():
        for rank in NATURALS:
            naturals = CANASTA - view.melds.size[rank] - wilds
            if (
                0 <= naturals <= view.hand[rank]
                and naturals + wilds
                and view.can_stay_with(view.hand_size - naturals - wilds, spare - wilds)
                and view.may_lay(rank, naturals, wilds)
            ):
                return simple_meld(view, rank, naturals, wilds)
    return None
