"""A beginner, with a beginner's mistakes.

It takes any pile it can, and lays every meld at once, risky ones too. It never counts its sevens
and aces, and goes out as soon as it can.
"""

from engine.bots.beginner import fondness, lay_everything
from engine.bots.habits import cheapest_of
from engine.games.modern.plans import any_way, discards, way_out
from engine.games.modern.referee import refusal
from engine.moves import DRAW, SHOW, THREE, Move
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import View


def choose(view: "View") -> Move:
    for action in (SHOW, THREE):
        if not refusal(view, Move(action)):
            return Move(action)
    if view.phase == DRAWING:
        return any_way(view) or Move(DRAW)
    meld = way_out(view) or (lay_everything(view) if view.melds.opened else any_way(view))
    return meld or cheapest_of(discards(view), lambda card: fondness(view, card))
