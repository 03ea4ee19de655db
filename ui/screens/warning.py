"""The coach's word before a blunder."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


def run(app: "App", narrator: "Narrator", move: "Move", lost: int, better: "Move") -> bool:
    """True if the player would think again."""
    why = app.visit("why", narrator.game, better, move)
    text = f"That may cost about {lost // 10 * 10} points.\n\n{why}."
    insists = app.page.ask("Wait!", text, "A:play it  B:think again")
    narrator.come_back()
    return not insists
