"""The moves of the last round, oldest first."""

from engine.moves import DRAW, TAKE
from engine.saves import journal
from ui.words import describe, describe_melds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator


def run(narrator: "Narrator") -> None:
    lines = moves_since(narrator, narrator.game.rules.players)
    narrator.shell.page.scroll("Last moves", lines or ["Nothing to tell yet."], "A:back")


def moves_since(narrator: "Narrator", turns: int) -> list[str]:
    """Return a line for each move of the last turn begun, and of so many turns before it."""
    game, lines = narrator.game, []
    turn = -sum(move.action in (DRAW, TAKE) for _, move, _ in journal.read(game.journal))
    for seat, move, taken in journal.read(game.journal):
        turn += move.action in (DRAW, TAKE)  # the last turn begun is 0
        if turn >= -turns and move.action != DRAW:  # a draw goes without saying
            lines.append(describe(narrator.name(seat), move, taken))
            if move.action == TAKE and move.groups:
                lines.append(describe_melds(narrator.name(seat), move.groups))
    return lines
