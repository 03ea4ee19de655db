"""Writes the score log as a text table that fits 80 columns, with a summary under it."""

import io

from rich import box
from rich.console import Console
from rich.table import Table

from tools.scores.cells import HEADINGS, NO_GAMES, cells, key_to_marks, summary, us_and_them
from tools.scores.formats import running_totals
from tools.scores.games import Logged

_LEFT = ("Player", "Rules", "Result")
# A space between columns and dashes under the headings, in ASCII for any console.
_RULED = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def as_table(games: list[Logged], by_hand: bool) -> str:
    """Return a table with a row for each game, and for each of its hands if `by_hand` is set."""
    if not games:
        return NO_GAMES + "\n"
    table = Table(box=_RULED, show_edge=False, padding=0)
    for heading in HEADINGS:
        table.add_column(heading, justify="left" if heading in _LEFT else "right")
    for game in games:
        table.add_row(*cells(game))
        for number, scores, _ in running_totals(game) if by_hand else ():
            table.add_row("", "", "", "", "", f"#{number}", "", *us_and_them(scores))
    text = io.StringIO()
    # Wider than the table, so that an unusually long cell is never cut.
    Console(file=text, width=200, color_system=None, markup=False, emoji=False).print(table)
    lines = [line.rstrip() for line in text.getvalue().splitlines()]
    return "\n".join([*lines, "", *key_to_marks(games), summary(games), ""])
