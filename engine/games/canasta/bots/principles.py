"""What the expert does, or never does, whatever its network says."""

from engine.cards import POINTS, is_wild
from engine.games.canasta.bots.options import GO_OUT, OPEN, THROW
from engine.games.canasta.bots.outlook import winner_if_out
from engine.games.canasta.melds import CANASTA
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.bots.options import Option, Options


def narrow(options: "Options") -> "list[Option]":
    """Win the game if it can be won, score on a last turn, and throw a safe card before a wild."""
    view, listed = options.view, options.listed
    if options.take_wins or (options.out and winner_if_out(view.after(options.out)) == view.side):
        return listed[:1]
    if view.phase != DRAWING and not view.table.stock_size:
        best = _best_score(options)
        if best:
            return [best]
    if options.safe and view.table.frozen_for(view.rules.side_of(view.seat + 1)):
        return [option for option in listed if not is_wild(option[0]) or option[1] != THROW]
    return listed


def _best_score(options: "Options") -> "Option | None":
    """None if only discards are left, and the pile may yet be taken."""
    view, best, most = options.view, None, 0
    for option in options.listed:
        card, use, naturals, wilds = option
        if use in (GO_OUT, OPEN):
            return option
        if use != THROW:
            laid = view.melds.size[card]
            makes_canasta = laid < CANASTA <= laid + naturals + wilds
            worth = meld_worth(naturals * POINTS[card], wilds, makes_canasta)
        else:
            worth = 0 if view.rules.play_on or (best and best[1] != THROW) else POINTS[card]
        if worth > most:
            best, most = option, worth
    return best


def meld_worth(points: int, wilds: int, makes_canasta: bool) -> int:
    """For the last melds of a hand. Wilds go to canastas first, the nearest first."""
    return points + (1000 - 200 * wilds if makes_canasta else 1 if wilds else 200)
