"""The moves of the last round, oldest first."""

from engine.moves import DRAW, TAKE
from engine.saves import journal
from ui.words import describe, describe_melds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator


def run(narrator: "Narrator") -> None:
    game = narrator.game
    turn = -sum(move.action in (DRAW, TAKE) for _, move, _ in journal.read(game.journal))
    lines = []
    for seat, move, taken in journal.read(game.journal):
        turn += move.action in (DRAW, TAKE)  # the turn in progress is 0
        if turn >= -game.rules.players and move.action != DRAW:  # a draw goes without saying
            lines.append(describe(narrator.name(seat), move, taken))
            if move.action == TAKE and move.groups:
                lines.append(describe_melds(narrator.name(seat), move.groups))
    narrator.shell.page.scroll("Last moves", lines or ["Nothing to tell yet."], "A:back")
