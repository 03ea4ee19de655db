"""A player's record against each rival."""

from badge.keys import B
from badge.store.players import IS_COUNTED, LESSONS, PLAYED, WON, Roster
from engine.games import GAMES
from engine.seating import level_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from ui.interface import Shell

_GAMES_A_LOOK = 8  # at the buttons


def player_at(shell: "Shell", game: str) -> "Player":
    """Return the player's record at a game. An earlier release's games are counted first."""
    roster, number = Roster(shell.store), shell.settings.player()
    player = roster.players[number].at(game)
    if player.statistics and not player.progress[IS_COUNTED]:
        with shell.slot:
            _recount(shell, roster)
    return player


def record_against(player: "Player", kind: int) -> str:
    at = level_of(kind) - 1
    won, played = player.progress[WON + at], player.progress[PLAYED + at]
    return f"You won {won} of {played}" if played else "No games yet"


def _recount(shell: "Shell", roster: Roster) -> None:
    """Count every player's games from the log. If the player leaves, nothing is saved."""
    from badge.store.log import Log
    from ui import progress

    log = Log(shell.store)
    records = [player.at(game) for player in roster.players.values() for game, _ in GAMES]
    records = [each for each in records if each.statistics and not each.progress[IS_COUNTED]]
    for record in records:
        record.progress[PLAYED:LESSONS] = bytes(LESSONS - PLAYED)
    progress.begin(shell, "Rivals", "Counting your old games...")
    for place, number in enumerate(log.numbers()):
        if not place % _GAMES_A_LOOK and progress.advance(shell, place, len(log.numbers())) == B:
            return
        result = log.result(number)
        for seat, player in enumerate(result.players or b"\1") if result and result.game else ():
            if player and result and roster.players[player].at(result.game) in records:
                roster.players[player].at(result.game).count_rival(
                    result, result.seating.side_of(seat)
                )
    for record in records:
        record.progress[IS_COUNTED] = True
    roster.save()
