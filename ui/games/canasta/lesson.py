"""Puts a lesson's first page up at once, and loads the lesson while the player reads."""

from ui.page import wrap
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match


def run(app: "App", number: int = 1, after: str | None = None) -> "Match":
    _, heading, *text = section("lessons", f"{number}.1", app.game_in_use)
    app.page.show(heading, wrap("\n".join(text).strip()), "A:go on   B:leave")
    app.hardware.display.refresh()
    from ui.games.canasta.tutor import Lesson

    return Lesson(app, number, after)
