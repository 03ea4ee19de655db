"""Recovers what it can from the log when the state, or the players' annex, is damaged."""

from badge.store.log import COPIES, Log
from badge.store.players import Roster
from badge.store.records import GAME, RING, log_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.records import Records
    from badge.store.state import Store


def rebuild(store: "Store", records: "Records") -> None:
    """Find the number of games and the players' records in the log, when every state is lost."""
    log = Log(store)
    for copy in COPIES:
        for place in range(RING):
            header = records.header(log_block(place, copy), GAME)
            if header and header[2] > store.games and log.read_copy(header[2], copy):
                store.games = header[2]
    recount_players(store)


def recount_players(store: "Store") -> None:
    """Rebuild the players' names, ratings and statistics from the log.

    The first player's statistics are kept if the state still has them.
    """
    log, roster = Log(store), Roster(store)
    for number in log.numbers():
        result = log.result(number)
        if result:
            roster.count(result)
            for player, name in zip(result.players, result.names.split(b",")):
                if player:
                    roster.players[player].name = name.decode()
    roster.players[1].statistics = store.statistics or roster.players[1].statistics
    roster.hold()
