"""Deals a new game. Any of its kind that is in progress must be given up first."""

from engine.game import REPLAYED, Game
from engine.seating import PERSON
from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.interface import Shell


def run(shell: "Shell", rules: "BaseRules", seats: bytes, seed: int | None) -> Match | None:
    """Return the new game, or None to keep the one in progress. With a seed, it is a replay."""
    if shell.store.game or shell.store.paused_games():
        with shell.slot:
            from badge.store.paused_games import switch_to_game

            switch_to_game(shell.store, rules.game)
    if shell.store.game and not _is_given_up(shell):
        return None
    shell.use_game(rules.game)
    shell.controls.acknowledge()
    game = Game(rules, shell.hardware.random_seed() if seed is None else seed, seats)
    game.marks = 0 if seed is None else REPLAYED
    from badge.store.players import Roster  # only now: loading a game needs the room

    numbers, players = shell.settings.seat_players, Roster(shell.store).players
    game.players = bytes([numbers[seat] * (kind == PERSON) for seat, kind in enumerate(seats)])
    game.names = ",".join([players[each].name if each else "" for each in game.players]).encode()
    return Match(shell, game)


def _is_given_up(shell: "Shell") -> bool:
    """Ask whether to give up the game in progress. With a hand finished, it is logged as lost."""
    with shell.slot:
        from ui.menus.resume import replay_saved_game

        try:
            game = replay_saved_game(shell, "New game")
            if not game:
                return False
        except MemoryError:
            raise
        except Exception:  # a save that cannot be replayed must not keep the player from playing
            game = None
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
