"""Counts the games against each rival from the log, for records that an earlier release kept."""

from badge.store.log import Log
from badge.store.players import IS_COUNTED, LESSONS, PLAYED
from engine.games import GAMES
from ui import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Roster
    from ui.interface import Shell

_GAMES_A_LOOK = 8  # at the buttons


def run(shell: "Shell", roster: "Roster") -> None:
    """Count for every player and game. If the player leaves, nothing is saved."""
    log = Log(shell.store)
    records = [player.at(game) for player in roster.players.values() for game, _ in GAMES]
    records = [each for each in records if each.statistics and not each.progress[IS_COUNTED]]
    for record in records:
        record.progress[PLAYED:LESSONS] = bytes(LESSONS - PLAYED)
    progress.begin(shell, "Rivals", "Counting your old games...")
    for place, number in enumerate(log.numbers()):
        if not (place % _GAMES_A_LOOK or progress.advance(shell, place, len(log.numbers()))):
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
