"""The table as it was, and a second try at one move."""

from engine.replay import replay
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(app: "App", game: "Game", place: int, better: "Move") -> "Move | None":
    """The move is not played. None if the player leaves."""
    app.page.show("Review", ["", "Laying out the table..."], "")
    app.controls.tidy()
    replay(game, place)
    try:
        return Exercise(app, game, "Find a better move", better).choose()
    except LeftTableError:
        return None
    finally:
        app.drop_turn()
