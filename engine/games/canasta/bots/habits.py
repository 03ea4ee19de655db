"""Steps that each of this game's bots takes the same way."""

from engine.bots.habits import cheapest_discard
from engine.build_moves import simple_meld
from engine.games.canasta.plans import way_out
from engine.games.canasta.referee import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View
    from engine.moves import Move


def last_card(view: "View") -> "Move":
    """Go out with the one card left: meld it if that is legal and spoils no canasta."""
    return way_out(view) or cheapest_discard(view, int)


def meld_and_stay(view: "View", rank: int, naturals: int, wilds: int = 0) -> "Move | None":
    """Return these cards as a meld, or None if that is illegal or would go out."""
    move = simple_meld(view, rank, naturals, wilds)
    return None if view.goes_out(move) or refusal(view, move) else move
