"""Writes the score log as CSV or JSON. It needs no desktop library."""

import csv
import io
import json

from tools.scores.games import Logged

_SIDES = range(3)
_GAME_COLUMNS = ("game", "rules", "house_rules", "players", "sides", "level", "seats", "seed")
_FACTS = ("player", "hints", "replayed", "abandoned", "rating")


def as_json(games: list[Logged], _by_hand: bool) -> str:
    """Return the games as a JSON list. It always includes the hands."""
    return json.dumps(games, indent=2) + "\n"


def as_csv(games: list[Logged], by_hand: bool) -> str:
    """Return the games as CSV, with a row for each game or for each hand.

    A cell has at most one number, and no text that a spreadsheet would take for a date or formula.
    """
    text = io.StringIO()
    writer = csv.writer(text)
    totals = [f"total_{side}" for side in _SIDES]
    if by_hand:
        scores, endings = ([f"{name}_{side}" for side in _SIDES] for name in ("score", "canastas"))
        columns = ["hand", *scores, *totals, *_FACTS, *endings, "went_out"]
    else:
        columns = ["hands", "seconds", "winner", *totals, *_FACTS]
    writer.writerow([*_GAME_COLUMNS, *columns, "stood_in"])
    for game in games:
        house = " ".join(f"{name}={int(game['options'][name])}" for name in game["house_rules"])
        about = [game["number"], game["preset"], house, game["players"], game["sides"]]
        about += [game["level"], " ".join(game["seats"]), game["seed"]]
        blank = [""] * (len(_SIDES) - game["sides"])
        facts = [_cell(game.get(name)) for name in _FACTS]
        stood_in = _cell(game["stood_in"])
        if by_hand:
            for (number, points, running), hand in zip(
                running_totals(game), game["hands"], strict=True
            ):
                canastas: list[int] | list[str] = hand["canastas"] or [""] * game["sides"]
                ending = [*canastas, *blank, hand["went_out"], stood_in]
                writer.writerow(
                    [*about, number, *points, *blank, *running, *blank, *facts, *ending]
                )
        else:
            result = [len(game["hands"]), game["seconds"], game["winner"], *game["totals"]]
            writer.writerow([*about, *result, *blank, *facts, stood_in])
    return text.getvalue()


def _cell(value: object) -> object:
    """Return a value for a CSV cell: True and False become 1 and 0."""
    return int(value) if isinstance(value, bool) else value


def running_totals(game: Logged) -> list[tuple[int, list[int], list[int]]]:
    """Return each hand's number, its scores, and the totals after it."""
    hands, running = [], [0] * game["sides"]
    for number, hand in enumerate(game["hands"], 1):
        running = [total + score for total, score in zip(running, hand["scores"], strict=True)]
        hands.append((number, hand["scores"], running))
    return hands
