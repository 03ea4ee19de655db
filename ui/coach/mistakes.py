"""Has the coach price each of a seat's moves in the hand, with progress on show."""

from engine.bots.grades import FINE, grade_of
from engine.moves import DRAWING
from engine.replay import replay
from engine.saves import journal
from ui import progress
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell

    # The points lost, negated; the move's place in the hand; the seat's turn; the better move.
    Mistake = tuple[int, int, int, Move]
    Found = tuple[int, list[Mistake]]  # the points lost by all mistakes, and the costliest

_KEPT = 3


def run(shell: "Shell", game: "Game", seat: int) -> "Found | None":
    """Return None if the player leaves. The game itself is wound back: a second has no room."""
    progress.begin(shell, "Review", "Looking at your moves...")
    mistakes: list[Mistake] = []
    total = turn = 0
    moves = sum(1 for _ in journal.read(game.journal))
    for place, move in enumerate(replay(game)):
        if game.deal.table.turn == seat:
            if not progress.advance(shell, place, moves):
                return None
            turn += game.deal.table.phase == DRAWING
            lost, better = price(shell, game.deal.view(), move)
            if grade_of(lost) != FINE:
                total += lost
                mistakes = sorted(mistakes + [(-lost, place, turn, better)])[:_KEPT]
    return total, mistakes
