"""The itemised score of the hand that has just ended."""

from badge.keys import SELECT, A
from engine.loader import load
from ui.page import ROWS, STRESS
from ui.play.ledger import ledger_line
from ui.words import side_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Pages, Shell

_SUMS = 3  # the last lines, which stay together


def run(shell: "Shell", game: "Game", buttons: str = "") -> bool:
    """Return whether the player asks for a review. With `buttons` given, none is offered."""
    pages: Pages = load(f"ui.games.{game.rules.game}.pages")
    names = side_names(game, game.rules)
    scores, before = game.history[-len(names) :], game.deal.table.totals
    lines = [ledger_line(label, cells) for label, cells in pages.score_rows(game.deal)]
    lines += [
        STRESS + ledger_line("Hand", scores),
        ledger_line("Before", before),
        STRESS + ledger_line("Total", [sum(pair) for pair in zip(scores, before)]),
    ]
    heading = ledger_line(f"Hand {game.hand_number}", names)
    if len(lines) == ROWS + 1:
        lines.pop(-2)  # the total before matters less than a single page
    while len(lines) > ROWS:
        shown = min(ROWS, len(lines) - _SUMS)
        shell.page.show(heading, lines[:shown], "A:more")
        shell.controls.wait_for()
        lines = lines[shown:]
    shell.page.show(heading, lines, buttons or "A:go on   SELECT:review")
    return shell.controls.wait_for((A,) if buttons else (A, SELECT)) == SELECT
