"""A beginner, with a beginner's mistakes.

It has been warned off sevens, aces and wild melds, and throws a third of either. Otherwise it
takes any pile it can, lays every meld at once, and goes out as soon as it can. Playing alone it
keeps some cards, or it would never see a pile.
"""

from engine.bots.beginner import discard_cost, lay_everything
from engine.bots.habits import cheapest_of
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import discards, way_out, way_to_open, way_to_take
from engine.games.modern.referee import refusal
from engine.games.modern.view import is_seven_or_ace
from engine.moves import DRAW, DRAWING, SHOW, THREE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import View

KEPT_ALONE = 9


def choose(view: "View") -> Move:
    for action in (SHOW, THREE):
        if not refusal(view, Move(action)):
            return Move(action)
    if view.phase == DRAWING:
        return (None if is_seven_or_ace(view.table.top) else way_to_take(view)) or Move(DRAW)
    kept = 0 if view.rules.has_partners else KEPT_ALONE
    meld = way_out(view) or (
        lay_everything(view, RISKY_RANKS, kept) if view.melds.opened else way_to_open(view)
    )
    return meld or cheapest_of(discards(view), lambda card: _discard_cost(view, card))


def _discard_cost(view: "View", card: int) -> int:
    return 0 if is_seven_or_ace(card) and view.hand[card] > 2 else discard_cost(view, card)
