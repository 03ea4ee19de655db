"""Counts a reviewed hand, once, toward the game's summary and the player's trend."""

from badge.store.players import Roster
from engine.moves import DISCARD
from engine.saves.journal import read
from ui.feats import FLAWLESS, award, is_honest, player_at
from ui.tallies import add_to_trend, count_review

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App
    from ui.table.narrator import Narrator

_LONG_HAND = 10  # so many discards


def run(app: "App", narrator: "Narrator", seat: int, lost: int) -> None:
    game = narrator.game
    if not count_review(game, seat, lost):
        return
    narrator.save()
    number = player_at(game, seat)
    if number and is_honest(game):
        roster = Roster(app.store)
        add_to_trend(roster.players[number].at(game.rules.game), lost)
        roster.save()
        if not lost and _discards(game, seat) >= _LONG_HAND:
            award(app, number, 1 << FLAWLESS)


def _discards(game: "Game", seat: int) -> int:
    return sum(mover == seat and move.action == DISCARD for mover, move, _ in read(game.journal))
