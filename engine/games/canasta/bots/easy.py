"""A beginner, with a beginner's mistakes.

It takes any pile it can, however small. It lays every meld at once and spends wilds on
pairs, so it soon holds nothing to take a pile with. It discards its lowest odd card without a
look at the next player's melds, and goes out as soon as it can, whatever the score.
"""

from engine.bots.beginner import discard_cost
from engine.bots.habits import cheapest_discard
from engine.cards import NATURALS
from engine.games.canasta.bots.habits import last_card, meld_and_stay
from engine.games.canasta.plans import way_out, way_to_open, way_to_take
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DRAW, DRAWING, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View


def choose(view: "View") -> Move:
    if view.phase == DRAWING:
        return way_to_take(view) or Move(DRAW)
    if view.hand_size == 1:
        return last_card(view)
    meld = way_out(view) or (_any_meld(view) if view.melds.opened else way_to_open(view))
    return meld or cheapest_discard(view, lambda card: discard_cost(view, card))


def _any_meld(view: "View") -> Move | None:
    hand, size = view.hand, view.melds.size
    for rank in NATURALS:
        move = None
        if hand[rank] and size[rank] + hand[rank] >= SMALLEST_MELD:
            move = meld_and_stay(view, rank, hand[rank])
        elif hand[rank] == FEWEST_NATURALS:
            move = meld_and_stay(view, rank, hand[rank], 1)
        elif CANASTA - 2 <= size[rank] < CANASTA:
            move = meld_and_stay(view, rank, 0, 1)
        if move:
            return move
    return None
