"""The menu of lessons."""

from engine.games import GAMES
from ui.texts import lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match


def run(app: "App") -> "Match | str":
    lessons = [
        (name, game, number)
        for game, _ in GAMES
        for number, name in enumerate(lines_of("lessons", "names", game), 1)
    ]
    chosen = app.page.choose("Lessons", [each[0] for each in lessons], app.lesson % len(lessons))
    if chosen is None:
        return "extras"
    app.lesson, app.browsed = chosen + 1, lessons[chosen][1]
    lesson: Match = app.visit("lesson", lessons[chosen][2])
    return lesson
