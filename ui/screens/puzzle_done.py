"""Records a solved puzzle."""

from badge.players import Roster
from ui.feats import PUZZLER, award

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", number: int, is_last: bool) -> None:
    """`is_last` says that only one was left unsolved."""
    roster = Roster(app.store)
    player = roster.players[app.settings.sitters[0]]
    if number not in list(player.puzzles):
        player.puzzles += bytes((number,))
        roster.save()
        if is_last:
            award(app, player.number, 1 << PUZZLER)
