"""Deals a new game. Any of its kind that is in progress must be given up first."""

from engine.game import CUP, REPLAYED, Game
from engine.seating import PERSON
from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.interface import Shell


def run(
    shell: "Shell", rules: "BaseRules", seats: bytes, seed: int | None, marks: int
) -> Match | None:
    """Return the new game, or None to keep the one in progress. With a seed, it is a replay.

    A match of the cup that is in progress goes on.
    """
    if shell.store.game or shell.store.paused_games():
        with shell.slot:
            from badge.store.paused_games import switch_to_game

            switch_to_game(shell.store, rules.game)
    if shell.store.game:
        is_read, old = _game_in_progress(shell)
        is_same = old and old.seats == seats and old.player_at(0) == shell.settings.player()
        if old and is_same and old.marks & marks & CUP and old.rules.game == rules.game:
            return Match(shell, old)
        if not (is_read and _is_given_up(shell, old)):
            return None
        old = None  # so that the new game can have its heap
    shell.use_game(rules.game)
    shell.controls.acknowledge()
    shell.hardware.collect()  # or the deal would be strewn among the menus' garbage
    game = Game(rules, shell.hardware.random_seed() if seed is None else seed, seats)
    game.marks = marks if seed is None else REPLAYED
    from badge.store.players import Roster  # only now: loading a game needs the room

    numbers, players = shell.settings.seat_players, Roster(shell.store).players
    game.players = bytes([numbers[seat] * (kind == PERSON) for seat, kind in enumerate(seats)])
    game.names = ",".join([players[each].name if each else "" for each in game.players]).encode()
    return Match(shell, game)


def _game_in_progress(shell: "Shell") -> tuple[bool, Game | None]:
    """Return whether the player waited for the save to be read, and its game if it is usable."""
    with shell.slot:
        from ui.menus.resume import replay_saved_game

        try:
            game = replay_saved_game(shell, "New game", shell.store.game)
        except MemoryError:
            raise
        except Exception:  # a save that cannot be replayed must not keep the player from playing
            return True, None
    return game is not None, game


def _is_given_up(shell: "Shell", game: Game | None) -> bool:
    """Ask whether to give up the game in progress. With a hand finished, it is logged as lost."""
    lost = game if game and game.hands_played() else None
    question = "Give it up and start this one?" + (" It counts as a loss." if lost else "")
    if not shell.page.ask("A game is in progress", question):
        return False
    if lost:
        with shell.slot:
            from ui.play.result import log_game

            shell.controls.take_seconds()
            log_game(shell, lost)
    return True
