"""A game's score, hand by hand."""

from engine.game import totals_of
from ui.ledger import ledger_heading, ledger_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ui.app import App


def run(app: "App", seats: bytes, sides: int, history: "Sequence[int]") -> None:
    lines = [
        ledger_line(f"Hand {at // sides + 1}", history[at : at + sides])
        for at in range(0, len(history), sides)
    ]
    lines += ["", ledger_line("Total", totals_of(history, sides))]
    app.page.scroll(ledger_heading("Score", seats, sides), lines, "A:back")
