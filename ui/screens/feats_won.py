"""Awards the feats of the hand that has ended, and of the game if that has too."""

from engine.game import totals_of
from engine.seating import EXPERT
from ui.feats import (
    COMEBACK,
    FIRST_OF_THE_GAME,
    GIANT_KILLER,
    STREAK,
    award,
    is_honest,
    player_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App

_FAR_BEHIND = 1500
_LONG_STREAK = 5


def run(app: "App", game: "Game", is_whole_game: bool = True) -> None:
    for seat in range(game.rules.players) if is_honest(game) else ():
        number, side = player_at(game, seat), game.rules.side_of(seat)
        if number:
            feats = app.visit_game("feats", game, seat) << FIRST_OF_THE_GAME
            if is_whole_game and game.winner() == side:
                feats |= _of_a_win(app, game, side, number)
            if feats:
                award(app, number, feats)


def _of_a_win(app: "App", game: "Game", side: int, number: int) -> int:
    from badge.store.players import Roster
    from badge.store.statistics import Statistics

    sides = game.rules.sides
    standings = (totals_of(game.history[:end], sides) for end in range(0, len(game.history), sides))
    behind = max(max(totals) - totals[side] for totals in standings)
    record = Roster(app.store).players[number].at(game.rules.game)
    streak: int = Statistics(record.statistics).streak
    return (
        (behind >= _FAR_BEHIND) << COMEBACK
        | (game.rules.rival_level(game.seats, side) == EXPERT) << GIANT_KILLER
        | (streak >= _LONG_STREAK) << STREAK
    )
