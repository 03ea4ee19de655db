"""After a second try: the move made, its cost, the better move and the reason."""

from engine import journal
from engine.games import load_reasons
from engine.judging import FINE, grade_of
from engine.moves import TAKE
from ui.page import STRESS, wrap
from ui.table.seats import patiently
from ui.words import YOU, describe, seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(
    app: "App", game: "Game", moves: bytes, heading: str, lost: int, better: "Move", still: int
) -> None:
    """The game stands just before the move. `still` is what the second try loses."""
    _, made, _ = next(journal.read(moves[len(game.journal) :]))
    reasons, view = patiently(app, lambda: load_reasons(game.rules.game)), game.deal.view()
    why = reasons.reason_against(view, made, better, lambda seat: seat_name(game, seat))
    verdict = "is good!" if grade_of(still) == FINE else f"costs {still // 10 * 10}"
    lines = wrap("Played: " + _in_words(made)) + [f"Cost: about {lost // 10 * 10} points", ""]
    lines += [STRESS + line for line in wrap("Better: " + _in_words(better))] + wrap(why)
    app.page.scroll(heading, lines + ["", "Your new try " + verdict], "A:back")


def _in_words(move: "Move") -> str:
    return "take the pile" if move.action == TAKE else describe(YOU, move, 0)[len(YOU) + 1 :]
