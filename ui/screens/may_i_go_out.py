"""A bot partner asks, and says what going out would come to."""

from engine.melds import GOING_OUT
from ui.table.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


def run(_app: "App", narrator: "Narrator", move: "Move") -> bool:
    """The cards of a third partner are hidden, and so not counted."""
    deal = narrator.game.deal
    after, caught = deal.view().after(move), sum(deal.view(narrator.viewer).liabilities())
    score = sum(after.melds.score_items()) + GOING_OUT
    with Overlay(narrator) as overlay:
        overlay.show([f"Going out scores {score},", f"less {caught} in your hand."])
        return narrator.confirm(narrator.name(after.seat) + ": May I go out?", True)
