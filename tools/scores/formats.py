"""The log as a table, as CSV and as JSON."""

import csv
import io
import json

from rich import box
from rich.console import Console
from rich.table import Table

from tools.scores.sources import Logged

_SIDES = range(3)
_GAME_COLUMNS = ("game", "rules", "house_rules", "players", "sides", "level", "seats", "seed")
_FACTS = ("player", "hints", "replayed", "abandoned", "rating")


def as_json(games: list[Logged], _by_hand: bool) -> str:
    return json.dumps(games, indent=2) + "\n"


def as_csv(games: list[Logged], by_hand: bool) -> str:
    """One number to a cell, and no text that a spreadsheet would take for a date or a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    totals = [f"total_{side}" for side in _SIDES]
    if by_hand:
        scores, endings = ([f"{name}_{side}" for side in _SIDES] for name in ("score", "canastas"))
        writer.writerow([*_GAME_COLUMNS, "hand", *scores, *totals, *_FACTS, *endings, "went_out"])
    else:
        writer.writerow([*_GAME_COLUMNS, "hands", "seconds", "winner", *totals, *_FACTS])
    for game in games:
        house = " ".join(f"{name}={int(game['options'][name])}" for name in game["house_rules"])
        about = [game["number"], game["preset"], house, game["players"], game["sides"]]
        about += [game["level"], " ".join(game["seats"]), game["seed"]]
        blank = [""] * (len(_SIDES) - game["sides"])
        facts = [int(fact) if type(fact) is bool else fact for fact in map(game.get, _FACTS)]
        if by_hand:
            for (number, points, running), hand in zip(_hands_of(game), game["hands"], strict=True):
                canastas: list[int] | list[str] = hand["canastas"] or [""] * game["sides"]
                ending = [*canastas, *blank, hand["went_out"]]
                writer.writerow(
                    [*about, number, *points, *blank, *running, *blank, *facts, *ending]
                )
        else:
            result = [len(game["hands"]), game["seconds"], game["winner"], *game["totals"]]
            writer.writerow([*about, *result, *blank, *facts])
    return text.getvalue()


def as_table(games: list[Logged], by_hand: bool) -> str:
    if not games:
        return "No game has been finished yet.\n"
    table = Table(box=box.ASCII2, show_edge=False, pad_edge=False)
    for heading in ("Game", "Rules", "Table", "Level", "Hands", "Min", "Us", "Them", "Result"):
        table.add_column(heading, justify="left" if heading in ("Rules", "Level") else "right")
    for game in games:
        table.add_row(
            str(game["number"]),
            game["preset"] + "+" * bool(game["house_rules"]),
            "v".join([str(game["players"] // game["sides"])] * game["sides"]),
            game["level"],
            str(len(game["hands"])),
            str(round(game["seconds"] / 60)),
            *_us_and_them(game["totals"]),
            "abandoned" if game["abandoned"] else "lost" if game["winner"] else "won",
        )
        for number, scores, _ in _hands_of(game) if by_hand else ():
            table.add_row("", "", "", "", f"#{number}", "", *_us_and_them(scores))
    text = io.StringIO()
    Console(file=text, width=120, color_system=None).print(table)
    lines = [line.rstrip() for line in text.getvalue().splitlines()]
    return "\n".join([*lines, "", _summary(games), ""])


def _hands_of(game: Logged) -> list[tuple[int, list[int], list[int]]]:
    """Each hand's number, its scores, and the totals after it."""
    hands, running = [], [0] * game["sides"]
    for number, hand in enumerate(game["hands"], 1):
        running = [total + score for total, score in zip(running, hand["scores"], strict=True)]
        hands.append((number, hand["scores"], running))
    return hands


def _us_and_them(scores: list[int]) -> tuple[str, str]:
    return str(scores[0]), ", ".join(map(str, scores[1:]))


def _summary(games: list[Logged]) -> str:
    won = sum(game["winner"] == 0 for game in games)
    best_hand = max(hand["scores"][0] for game in games for hand in game["hands"])
    minutes = sum(game["seconds"] for game in games) // 60
    return (
        f"Won {won} of {len(games)} ({won / len(games):.0%}). "
        f"Best total {max(game['totals'][0] for game in games)}, best hand {best_hand}. "
        f"Played for {minutes // 60} h {minutes % 60} min."
    )


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}
