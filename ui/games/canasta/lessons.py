"""The menu of lessons."""

from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match


def run(app: "App") -> "Match | str":
    names = [line for line in section("lessons", "names", app.game_in_use) if line]
    chosen = app.page.choose("Lessons", names, app.lesson % len(names))
    if chosen is None:
        return "extras"
    app.lesson = chosen + 1
    lesson: Match = app.visit_game("lesson", chosen + 1, ".lessons")
    return lesson
