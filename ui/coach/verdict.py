"""After a second try, the table shows that try, the move that was played, and the better one."""

from engine.bots.grades import FINE, grade_of
from engine.games import load_reasons
from ui.coach.hint import name_of, reason
from ui.table.exercise import Exercise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell

    Priced = tuple[Move, int]  # a move, and the points that it loses


def run(shell: "Shell", game: "Game", again: "Priced", played: "Priced", better: "Move") -> None:
    """The game stands before the mistake."""
    why, seat = reason(shell, game, better, played[0]), Exercise(shell, game, "", better)
    verdict = "is good!" if grade_of(again[1]) == FINE else f"costs {again[1] // 10 * 10}"
    seat.present(again[0], "Your new try " + verdict)
    seat.present(
        played[0], f"You played: {name_of(played[0])}\nIt cost about {played[1] // 10 * 10}"
    )
    seat.present(better, "Better: " + name_of(better))
    seat.present(better, why)
    if name := _exception(shell, game, played[0], better):
        seat.present(better, "That is an exception to\n" + name)


def _exception(shell: "Shell", game: "Game", played: "Move", better: "Move") -> str:
    """Return the name of a principle that the played move keeps and the better one breaks."""
    with shell.slot:
        reasons = load_reasons(game.rules.game)
        return reasons.principle_against(game.deal.view(), better, played).split(":")[0]
