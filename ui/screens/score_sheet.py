"""The itemised score of the hand that has just ended."""

from engine.scoring import ITEMS, itemised_score
from ui.ledger import ledger_heading, ledger_line
from ui.page import STRONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App


def run(app: "App", game: "Game") -> None:
    sides = [itemised_score(game.deal, side) for side in range(game.rules.sides)]
    lines = [ledger_line(name, [x or "-" for x in row]) for name, row in zip(ITEMS, zip(*sides))]
    lines += [
        "",
        ledger_line("Hand", [sum(items) for items in sides]),
        ledger_line("Before", game.deal.table.totals),
        ledger_line("Total", game.totals()),
    ]
    buttons = (
        "A:result" if game.winner() is not None else f"A:next hand  ({game.rules.target} wins)"
    )
    app.page.show(
        ledger_heading(f"Hand {game.hand_number}", game.seats, len(sides)), lines, buttons
    )
    app.page.rows[-1].show(lines[-1], STRONG)
    app.controls.wait_for_a()
