"""After a second try: the move made, its cost, the better move and the reason."""

from engine.bots.grades import FINE, grade_of
from engine.moves import TAKE
from engine.saves import journal
from ui.coach.hint import reason
from ui.page import STRESS, wrap
from ui.words import YOU, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.coach.mistakes import Mistake
    from ui.interface import Shell


def run(shell: "Shell", game: "Game", heading: str, mistake: "Mistake", still: int) -> None:
    """The game stands before the mistake. `still` is the points that the second try loses."""
    cost, place, _, better = mistake
    made = next(move for at, (_, move, _) in enumerate(journal.read(game.journal)) if at == place)
    why = reason(shell, game, better, made)
    lines = wrap("Played: " + _in_words(made)) + [f"Cost: about {-cost // 10 * 10} points", ""]
    lines += [STRESS + line for line in wrap("Better: " + _in_words(better))] + wrap(why)
    verdict = "is good!" if grade_of(still) == FINE else f"costs {still // 10 * 10}"
    shell.page.scroll(heading, lines + ["", "Your new try " + verdict], "A:back")


def _in_words(move: "Move") -> str:
    return "take the pile" if move.action == TAKE else describe(YOU, move, 0)[len(YOU) + 1 :]
