"""A beginner, with a beginner's mistakes.

It takes any pile it can, threes and all. Wilds that the wild book cannot use go on pairs, so that
few of its books stay clean. It throws its lowest odd card without a look at the next player.
"""

from engine.bots.beginner import discard_cost, lay_everything
from engine.bots.habits import Draft, cheapest_of
from engine.cards import WILDS
from engine.games.hand_and_foot.melds import WILD
from engine.games.hand_and_foot.plans import discards, way_to_clear, way_to_open, way_to_take
from engine.melds import CANASTA
from engine.moves import DRAW, DRAWING, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View


def choose(view: "View") -> Move:
    if view.phase == DRAWING:
        return way_to_take(view) or Move(DRAW)
    meld = way_to_clear(view) or (_melds(view) if view.melds.opened else way_to_open(view))
    return meld or cheapest_of(discards(view), lambda card: discard_cost(view, card))


def _melds(view: "View") -> Move | None:
    draft = Draft(view)
    if view.melds.missing()[WILD]:
        draft.add(WILDS, 0, min(draft.spare, CANASTA - view.melds.size[WILDS] % CANASTA))
    return draft.move() or lay_everything(view)
