"""The coach's word before a blunder."""

from engine.games import load_reasons
from ui.table.seats import patiently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


def run(app: "App", narrator: "Narrator", move: "Move", lost: int, better: "Move") -> bool:
    """True if the player would think again."""
    reasons, view = (
        patiently(app, lambda: load_reasons(narrator.game.rules.game)),
        narrator.game.deal.view(),
    )
    why = reasons.reason_against(view, move, better, narrator.name)
    text = f"That may cost about {lost // 10 * 10} points.\n\n{why}."
    insists = app.page.ask("Wait!", text, "A:play it  B:think again")
    narrator.come_back()
    return not insists
