"""The table as it was, a second try at one move, and the coach's verdict."""

from engine import journal
from engine.games import load_coach, load_reasons
from engine.judging import FINE, grade_of
from engine.loader import Borrowing
from engine.moves import TAKE
from ui.page import STRESS, wrap
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError
from ui.words import YOU, describe, seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(app: "App", game: "Game", moves: bytes, place: int, heading: str) -> None:
    app.page.show(heading, ["", "Laying out the table..."], "")
    app.hardware.display.refresh()
    game.replay(moves, place)
    _, made, _ = next(journal.read(moves[len(game.journal) :]))
    name, view = game.rules.game, game.deal.view()
    with Borrowing():
        lost, better = load_coach(name).price(view, made)
    with Borrowing():
        why = load_reasons(name).reason_against(view, made, better, lambda at: seat_name(game, at))
    try:
        again = Exercise(app, game, "Find a better move", better).choose()
    except LeftTableError:
        return
    with Borrowing():
        still_lost, _ = load_coach(name).price(view, again)
    verdict = f"Your new try costs {still_lost // 10 * 10}"
    lines = wrap("Played: " + _in_words(made)) + [f"Cost: about {lost // 10 * 10} points", ""]
    lines += [STRESS + line for line in wrap("Better: " + _in_words(better))] + wrap(why)
    lines += ["", "Your new try is good!" if grade_of(still_lost) == FINE else verdict]
    app.page.scroll(heading, lines, "A:back")


def _in_words(move: "Move") -> str:
    return "take the pile" if move.action == TAKE else describe(YOU, move, 0)[len(YOU) + 1 :]
