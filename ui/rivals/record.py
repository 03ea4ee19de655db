"""A player's record against each rival."""

from badge.store.players import IS_COUNTED, PLAYED, WON, Roster
from engine.seating import level_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from ui.interface import Shell


def player_at(shell: "Shell", game: str) -> "Player":
    """Return the player's record at a game. An earlier release's games are counted first."""
    roster, number = Roster(shell.store), shell.settings.player()
    player = roster.players[number].at(game)
    if player.statistics and not player.progress[IS_COUNTED]:
        with shell.slot:
            from ui.rivals import recount

            recount.run(shell, roster)
    return player


def record_against(player: "Player", kind: int) -> str:
    at = level_of(kind) - 1
    won, played = player.progress[WON + at], player.progress[PLAYED + at]
    return f"You won {won} of {played}" if played else "You have not met"
