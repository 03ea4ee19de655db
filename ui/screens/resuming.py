"""Replays the saved game, into `app.resumed`."""

from engine.saves.read import game_in, unpack_game
from ui.table.seats import patiently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> Exception | None:
    """A game that cannot be replayed must not keep the player from the title."""
    try:
        if app.store.game and not app.resumed:
            app.use_game(game_in(app.store.game) or app.game_in_use)
            app.resumed = patiently(app, lambda: unpack_game(app.store.game))
    except Exception as error:
        return error
    return None
