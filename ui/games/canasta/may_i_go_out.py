"""A bot partner asks, and says what going out would come to."""

from engine.cards import points_of
from engine.games.canasta.scoring import GOING_OUT, table_items
from ui.table.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


def run(_app: "App", narrator: "Narrator", move: "Move") -> bool:
    """The cards of a third partner are hidden, and so not counted."""
    deal: Any = narrator.game.deal
    after, caught = deal.view().after(move), points_of(deal.view(narrator.viewer).hand)
    score = sum(table_items(after.rules, after.melds)) + GOING_OUT
    with Overlay(narrator) as overlay:
        overlay.show([f"Going out scores {score},", f"less {caught} in your hand."])
        return narrator.confirm(narrator.name(after.seat) + ": May I go out?", True)
