"""A second try at one move, and then the move made, its cost, the better move and the reason."""

from engine.bots.grades import FINE, grade_of
from engine.moves import TAKE
from engine.saves import journal
from ui import progress
from ui.coach.advice import price, reason
from ui.page import STRESS, wrap
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError
from ui.words import YOU, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.coach.mistakes import Mistake
    from ui.interface import Shell


def run(shell: "Shell", game: "Game", heading: str, mistake: "Mistake") -> None:
    cost, place, _, better = mistake
    shell.page.show("Review", ["", "Laying out the table..."], "")
    shell.controls.draw_and_collect()
    progress.rewind(shell, game, place)
    try:
        again = Exercise(shell, game, "Find a better move", better).choose()
    except LeftTableError:
        return
    still = price(shell, game, again)[0]
    made = next(move for at, (_, move, _) in enumerate(journal.read(game.journal)) if at == place)
    why = reason(shell, game, better, made)
    lines = wrap("Played: " + _in_words(made)) + [f"Cost: about {-cost // 10 * 10} points", ""]
    lines += [STRESS + line for line in wrap("Better: " + _in_words(better))] + wrap(why)
    verdict = "is good!" if grade_of(still) == FINE else f"costs {still // 10 * 10}"
    shell.page.scroll(heading, lines + ["", "Your new try " + verdict], "A:back")


def _in_words(move: "Move") -> str:
    return "take the pile" if move.action == TAKE else describe(YOU, move, 0)[len(YOU) + 1 :]
