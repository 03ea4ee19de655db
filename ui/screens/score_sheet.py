"""The itemised score of the hand that has just ended."""

from ui.ledger import ledger_heading, ledger_line
from ui.page import STRONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App


def run(app: "App", game: "Game") -> None:
    sides = [game.deal.score_items(side) for side in range(game.rules.sides)]
    lines = [ledger_line(row[0][0], [points or "-" for _, points in row]) for row in zip(*sides)]
    lines += [
        "",
        ledger_line("Hand", game.history[-len(sides) :]),
        ledger_line("Before", game.deal.table.totals),
        ledger_line("Total", game.totals()),
    ]
    buttons = "A:result" if game.winner() is not None else f"A:next hand  ({game.rules.goal()})"
    app.page.show(
        ledger_heading(f"Hand {game.hand_number}", game.seats, len(sides)), lines, buttons
    )
    app.page.rows[-1].show(lines[-1], STRONG)
    app.controls.wait_for_a()
