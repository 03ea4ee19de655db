"""Writes the score log as a text table that fits 80 columns, with a summary under it."""

import io

from rich import box
from rich.console import Console
from rich.table import Table

from engine.seating import PLAYER_KINDS, level_of
from tools.scores.formats import running_totals
from tools.scores.games import Logged

_LEFT = ("Player", "Rules", "Result")
_HEADINGS = ("Game", "Player", "Rules", "Table", "Level", "Hands", "Min")
_RESULT_HEADINGS = ("Us", "Them", "Result", "Rating")
_SHORT_PRESETS = {"hand-and-foot": "H&F", "hand-and-foot-family": "H&F family"}
_UNRATED = {"hints": "hints used", "replayed": "a replayed deal", "stood_in": "a weaker bot moved"}
# A space between columns and dashes under the headings, in ASCII for any console.
_RULED = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def as_table(games: list[Logged], by_hand: bool) -> str:
    """Return a table with a row for each game, and for each of its hands if `by_hand` is set."""
    if not games:
        return "No game has been finished yet.\n"
    table = Table(box=_RULED, show_edge=False, padding=0)
    for heading in (*_HEADINGS, *_RESULT_HEADINGS):
        table.add_column(heading, justify="left" if heading in _LEFT else "right")
    for game in games:
        table.add_row(*_row(game))
        for number, scores, _ in running_totals(game) if by_hand else ():
            table.add_row("", "", "", "", "", f"#{number}", "", *_us_and_them(scores))
    text = io.StringIO()
    # Wider than the table, so that an unusually long cell is never cut.
    Console(file=text, width=200, color_system=None, markup=False, emoji=False).print(table)
    lines = [line.rstrip() for line in text.getvalue().splitlines()]
    return "\n".join([*lines, "", *_key(games), _summary(games), ""])


def _row(game: Logged) -> list[str]:
    """Return one game's cells. The level and the mark on the result are as on the badge."""
    result = "quit" if game["abandoned"] else "lost" if game["winner"] else "won"
    return [
        str(game["number"]),
        game["player"] or "",
        _SHORT_PRESETS.get(game["preset"], game["preset"]) + "+" * bool(game["house_rules"]),
        "v".join([str(game["players"] // game["sides"])] * game["sides"]),
        str(level_of(PLAYER_KINDS.index(game["level"])) or "people"),
        str(len(game["hands"])),
        str(round(game["seconds"] / 60)),
        *_us_and_them(game["totals"]),
        result + "*" * any(map(game.get, _UNRATED)),
        str(game["rating"] or ""),
    ]


def _us_and_them(scores: list[int]) -> tuple[str, str]:
    """Return the cells for side 0's score and for the others', which get a line each."""
    return str(scores[0]), "\n".join(map(str, scores[1:]))


def _key(games: list[Logged]) -> list[str]:
    """Return a line that explains each mark that the table uses."""
    lines = ["+ With house rules."] if any(game["house_rules"] for game in games) else []
    reasons = [words for field, words in _UNRATED.items() if any(g.get(field) for g in games)]
    if reasons:
        lines.append(f"* Not rated: {', or '.join(reasons)}.")
    return lines


def _summary(games: list[Logged]) -> str:
    """Return one line with side 0's wins and best scores, and the time played."""
    won = sum(game["winner"] == 0 for game in games)
    best_hand = max(hand["scores"][0] for game in games for hand in game["hands"])
    minutes = sum(game["seconds"] for game in games) // 60
    return (
        f"Won {won} of {len(games)} ({won / len(games):.0%}). "
        f"Best total {max(game['totals'][0] for game in games)}, best hand {best_hand}. "
        f"Played for {minutes // 60} h {minutes % 60} min."
    )
