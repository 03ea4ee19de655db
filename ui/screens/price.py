"""The coach's price for a move of the seat on turn. It shows nothing."""

from engine.games import load_coach
from ui.table.seats import if_there_is_room

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(app: "App", game: "Game", move: "Move") -> "tuple[int, Move] | None":
    return if_there_is_room(app, lambda: load_coach(game.rules.game).price(game.deal.view(), move))
