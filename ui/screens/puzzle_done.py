"""Records a solved puzzle."""

from badge.store.players import Roster
from ui.feats import FIRST_OF_THE_GAME, award

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", number: int, is_last: bool) -> None:
    """`is_last` says that only one was left unsolved, for which a game's first feat is."""
    roster = Roster(app.store)
    player = roster.players[app.settings.sitters[0]]
    if number not in list(player.puzzles):
        player.puzzles += bytes((number,))
        roster.save()
        if is_last:
            award(app, player.number, 1 << FIRST_OF_THE_GAME)
