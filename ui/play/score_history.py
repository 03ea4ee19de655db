"""A game's score, hand by hand."""

from engine.game import totals_of
from ui.play.ledger import ledger_line
from ui.words import side_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.options import BaseRules
    from engine.saves.read import Result
    from ui.interface import Shell


def run(shell: "Shell", game: "Game | Result", rules: "BaseRules") -> None:
    history, sides = game.history, rules.sides
    lines = [
        ledger_line(f"Hand {at // sides + 1}", history[at : at + sides])
        for at in range(0, len(history), sides)
    ]
    lines += ["", ledger_line("Total", totals_of(history, sides)), rules.goal()]
    shell.page.scroll(ledger_line("Score", side_names(game, rules)), lines, "A:back")
