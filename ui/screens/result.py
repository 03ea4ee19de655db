"""Rates a game that has ended or is given up, and logs it."""

from badge.store.log import Log
from badge.store.players import Roster
from engine.bots.rating import chance, rating_after
from engine.game import ABANDONED, AIDED, HINTED
from engine.saves.write import pack_result
from engine.seating import PERSON
from ui.feats import player_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App


def run(app: "App", game: "Game") -> str:
    """Returns what it did for the rating, in a line."""
    app.hardware.display.refresh()
    game.seconds += app.controls.take_seconds()
    if game.winner() is None:
        game.marks |= ABANDONED
    rating, outcome = _rated(app, game)
    app.store.game = b""
    Log(app.store).add(pack_result(game, rating))
    app.mention_trouble()
    return outcome


def _rated(app: "App", game: "Game") -> tuple[int, str]:
    if game.marks & AIDED:
        return 0, "Not rated: " + ("hints used" if game.marks & HINTED else "a replayed deal")
    if sum(kind == PERSON for kind in game.seats) > 1 or app.store.is_blocked():
        return 0, ""
    player = Roster(app.store).players[player_at(game, 0)].at(game.rules.game)
    before = player.rating or game.rules.ratings[PERSON]
    expected = chance(before, game.rules, game.seats)
    rating = rating_after(before, player.rated_games, expected, game.winner() == 0)
    return rating, f"Rating {before} ▶ {rating}"
