"""A beginner, with a beginner's mistakes.

It takes any pile it can, threes and all, and spends wilds on pairs, so that few of its books stay
clean. It throws its lowest odd card without a look at the next player.
"""

from engine.bots.beginner import fondness, lay_everything
from engine.bots.habits import cheapest_discard
from engine.games.hand_and_foot.plans import way_to_clear, way_to_open, way_to_take
from engine.moves import DRAW, Move
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View


def choose(view: "View") -> Move:
    if view.phase == DRAWING:
        return way_to_take(view) or Move(DRAW)
    meld = way_to_clear(view) or (lay_everything(view) if view.melds.opened else way_to_open(view))
    return meld or cheapest_discard(view, lambda card: fondness(view, card))
