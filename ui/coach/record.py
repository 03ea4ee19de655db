"""Counts a reviewed hand, once, toward the game's summary and the player's trend and puzzles."""

from badge.store.players import Roster
from engine.game import AIDED
from engine.moves import DISCARD
from engine.saves import journal
from ui.coach.own_faults import keep_faults
from ui.coach.review_totals import add_to_trend, count_review
from ui.extras.feats import FLAWLESS, announce, earn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.coach.mistakes import Mistake
    from ui.table.narrator import Narrator

_LONG_HAND = 10  # so many discards


def run(narrator: "Narrator", seat: int, lost: int, mistakes: "list[Mistake]") -> None:
    shell, game = narrator.shell, narrator.game
    if not count_review(game, seat, lost):
        return
    shell.controls.attend()
    if mistakes and game.player_at(seat):
        keep_faults(shell.store, game.player_at(seat), game, mistakes)
    shell.controls.attend()
    roster = Roster(shell.store)
    player, new = roster.players.get(game.player_at(seat)), 0
    if player and not game.marks & AIDED:
        add_to_trend(player.at(game.rules.game), lost)
        moves = journal.read(game.journal)
        discards = sum(mover == seat and move.action == DISCARD for mover, move, _ in moves)
        new = earn(player, game.rules.game, (not lost and discards >= _LONG_HAND) << FLAWLESS)
        roster.save()
    narrator.save()
    if player:
        announce(shell, player.label(), new)
