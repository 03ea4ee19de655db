"""After a second try: the move made, its cost, the better move and the reason."""

from engine.bots.grades import FINE, grade_of
from engine.moves import TAKE
from engine.saves import journal
from ui.page import STRESS, wrap
from ui.words import YOU, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(
    app: "App",
    game: "Game",
    place: int,
    heading: str,
    lost: int,
    better: "Move",
    still: "tuple[int, Move] | None",
) -> None:
    """The game stands before the move at `place`. `still` is the second try's price, if any."""
    made = next(move for at, (_, move, _) in enumerate(journal.read(game.journal)) if at == place)
    why = app.visit("why", game, better, made)
    lines = wrap("Played: " + _in_words(made)) + [f"Cost: about {lost // 10 * 10} points", ""]
    lines += [STRESS + line for line in wrap("Better: " + _in_words(better))] + wrap(why)
    if still:
        verdict = "is good!" if grade_of(still[0]) == FINE else f"costs {still[0] // 10 * 10}"
        lines += ["", "Your new try " + verdict]
    app.page.scroll(heading, lines, "A:back")


def _in_words(move: "Move") -> str:
    return "take the pile" if move.action == TAKE else describe(YOU, move, 0)[len(YOU) + 1 :]
