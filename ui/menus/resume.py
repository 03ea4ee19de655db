"""Goes on with the game in progress; or with the one that is chosen, if there are several."""

from badge.keys import B
from engine.games import GAMES
from engine.saves.read import game_in, unpack_in_steps
from ui import progress
from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell

_MOVES_A_LOOK = 8  # at the buttons


def run(shell: "Shell") -> Match | None:
    if shell.store.paused_games() and not _choose_one(shell):
        return None
    try:
        game = replay_saved_game(shell, "Continue", shell.store.game)
        return Match(shell, game) if game else None
    except MemoryError:
        raise
    except Exception as error:
        shell.page.ask("Can't continue", f"The saved game can't be used: {error}.", "A:back")
    return None


def replay_saved_game(shell: "Shell", heading: str, saved: bytes) -> "Game | None":
    """Return a saved game, or None if the player leaves. A bad save raises an error."""
    if not saved:
        raise ValueError("it is damaged")
    progress.begin(shell, heading, "Reading the saved game...")
    shell.use_game(game_in(saved) or shell.game_in_use)
    for step, game in enumerate(unpack_in_steps(saved)):
        if not step % _MOVES_A_LOOK and progress.advance(shell, len(game.journal), len(saved)) == B:
            return None
    return game


def _choose_one(shell: "Shell") -> bool:
    """Make the game that the player chooses the one in progress. Returns False if none is."""
    from badge.store.paused_games import switch_to_game
    from ui.texts import game_name

    store, last = shell.store, shell.store.game
    games = [game_in(last)] if last and game_in(last) else []
    games += [GAMES[number][0] for number in store.paused_games() if number < len(GAMES)]
    chosen = shell.page.choose("Continue", list(map(game_name, games))) if games else None
    if chosen is None:
        return False
    shell.controls.acknowledge()
    if not switch_to_game(store, games[chosen]):
        text = "Changing to another game in progress needs a save, and saving is off."
        shell.page.ask("Can't continue", text, "A:back")
        return False
    return True
