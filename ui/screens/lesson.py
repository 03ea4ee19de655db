"""Puts a lesson's first page up at once, and loads the lesson while the player reads."""

from engine.loader import Borrowing
from ui.page import wrap
from ui.table.seats import patiently
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match


def run(app: "App", number: int = 0) -> "Match | None":
    """Of the browsed game, from the menu of lessons; or else the first of a game to be chosen."""
    if not (number or app.visit("which_game", "Learn to play")):
        return None
    _, heading, *text = section("lessons", f"{number or 1}.1", app.browsed)
    app.page.show(heading, wrap("\n".join(text).strip()), "A:go on   B:leave")
    app.hardware.display.refresh()
    app.use_game(app.browsed)
    app.drop_turn()
    return patiently(app, lambda: _lesson(app, number))


def _lesson(app: "App", number: int) -> "Match":
    with Borrowing():
        from engine.set_deals import deal_from

        deal = deal_from(section("lessons", str(number or 1), app.browsed)[0])
    from ui.table.tutor import Lesson

    return Lesson(app, number or 1, deal, "lessons" if number else None)
