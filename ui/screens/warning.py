"""The coach's word before a blunder."""

from engine.games import load_coach, load_reasons
from engine.judging import BLUNDER, grade_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


def run(app: "App", narrator: "Narrator", move: "Move") -> bool:
    """True if the player would think again."""
    game, view = narrator.game.rules.game, narrator.game.deal.view()
    lost, better = load_coach(game).price(view, move)
    if grade_of(lost) < BLUNDER:
        return False
    why = load_reasons(game).reason_against(view, move, better, narrator.name)
    text = f"That may cost about {lost // 10 * 10} points.\n\n{why}."
    insists = app.page.ask("Wait!", text, "A:play it  B:think again")
    narrator.come_back()
    return not insists
