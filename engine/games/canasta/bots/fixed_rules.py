"""What the expert does, or never does, whatever its network says."""

from engine.bots.options import DISCARD_CARD, GO_OUT, OPEN
from engine.cards import POINTS, is_wild
from engine.melds import CANASTA
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.options import Option
    from engine.games.canasta.view import View


def narrow(view: "View", listed: "list[Option]", safe: int) -> "list[Option]":
    """Return the options that fixed rules leave to the network.

    With no stock left, take the most points. Never discard a wild onto a pile that is frozen for
    the next player while holding `safe` cards.
    """
    if view.phase != DRAWING and not view.table.stock_size:
        best = _best_score(view, listed)
        if best:
            return [best]
    if safe and view.frozen_for(view.seat + 1):
        return [option for option in listed if not is_wild(option[0]) or option[1] != DISCARD_CARD]
    return listed


def _best_score(view: "View", listed: "list[Option]") -> "Option | None":
    """Return the option that scores most on a last turn.

    Return None if only discards are left and the pile may yet be taken.
    """
    best, most = None, 0
    for option in listed:
        card, use, naturals, wilds = option
        if use in (GO_OUT, OPEN):
            return option
        if use != DISCARD_CARD:
            laid = view.melds.size[card]
            makes_canasta = laid < CANASTA <= laid + naturals + wilds
            worth = meld_worth(naturals * POINTS[card], wilds, makes_canasta)
        else:
            worth = 0 if view.rules.play_on or (best and best[1] != DISCARD_CARD) else POINTS[card]
        if worth > most:
            best, most = option, worth
    return best


def meld_worth(points: int, wilds: int, makes_canasta: bool) -> int:
    """Return the priority of a last-turn meld. Wilds go to canastas first, the nearest first."""
    return points + (1000 - 200 * wilds if makes_canasta else 1 if wilds else 200)
