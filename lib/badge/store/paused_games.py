"""Keeps a game in progress for each game: the last played in the state, the others in annexes."""

from badge.store.annexes import drop_annex, read_annex, save_annex
from badge.store.records import MOST_STATE_BYTES
from badge.store.state import PAUSED
from engine.games import number_of
from engine.saves.read import game_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.state import Store


def switch_to_game(store: "Store", game: str) -> bool:
    """Make this game's save, if any, the game in progress, and move the last one to an annex.

    Return False, with nothing changed, if that cannot be saved.
    """
    last, tag = store.game, PAUSED + number_of(game)
    last_game = game_in(last) if last else ""
    if last_game == game or not (last or number_of(game) in store.paused_games()):
        return True
    if last and (not last_game or len(last) > MOST_STATE_BYTES):
        return False
    store.game = read_annex(store, tag) or b""
    if (
        save_annex(store, PAUSED + number_of(last_game), [last], tag)
        if last
        else drop_annex(store, tag)
    ):
        return True
    store.game = last
    return False
