"""Choosing one of the games, for its lesson, its challenges or its feats."""

from engine.games import GAMES, number_of
from ui.texts import game_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", heading: str) -> bool:
    """It becomes `app.browsed`. False for B."""
    chosen = app.page.choose(
        heading, [game_name(game) for game, _ in GAMES], number_of(app.browsed)
    )
    if chosen is not None:
        app.browsed = GAMES[chosen][0]
    return chosen is not None
