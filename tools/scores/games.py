"""Turns a line of the serial protocol into a logged game. It needs no desktop library."""

import base64
from collections.abc import Sequence
from typing import TypedDict

from engine.game import HINTED, NOBODY_OUT, REPLAYED, STOOD_IN, totals_of
from engine.games import rules_for
from engine.options import BaseRules
from engine.saves.read import Result
from engine.seating import PLAYER_KINDS


class Hand(TypedDict):
    """One hand of a logged game, as `--format json` prints it."""

    scores: list[int]
    canastas: list[int] | None
    went_out: int | None


class Logged(TypedDict):
    """One logged game, as `--format json` prints it. docs/scores.md explains each field."""

    number: int
    preset: str
    players: int
    sides: int
    options: dict[str, int]
    house_rules: list[str]
    seats: list[str]
    level: str
    seed: int
    seconds: int
    hands: list[Hand]
    totals: list[int]
    winner: int
    player: str | None
    names: list[str | None]
    hints: bool | None
    replayed: bool | None
    abandoned: bool
    rating: int | None
    stood_in: bool | None


def parse_game(line: str) -> Logged:
    """Return the game in a RECORD or GAME line."""
    verb, number, *rest = line.split()
    if verb == "RECORD":
        result = Result(base64.b64decode(rest[0], validate=True))
        play = result.seats, result.seed, result.seconds, result.history
        return _with_details(_basic_game(int(number), result.rules(), *play), result)
    seed, seconds, preset, *lists = rest
    (players, sides, *values), seats, scores = ([*map(int, text.split(","))] for text in lists[:3])
    rules = rules_for(preset, players, sides)
    for (name, _), value in zip(rules.values(), values, strict=False):
        rules.change_to_number(name, value)
    return _basic_game(int(number), rules, seats, int(seed), int(seconds), scores)


def _basic_game(
    number: int,
    rules: BaseRules,
    seats: Sequence[int],
    seed: int,
    seconds: int,
    scores: Sequence[int],
) -> Logged:
    """Return a game with the fields that every format records, and None for the others."""
    totals, starts = totals_of(scores, rules.sides), range(0, len(scores), rules.sides)
    return Logged(
        number=number,
        preset=rules.preset,
        players=rules.players,
        sides=rules.sides,
        options=dict(rules.values()),
        house_rules=rules.house_rules(),
        seats=[PLAYER_KINDS[kind] for kind in seats],
        level=PLAYER_KINDS[rules.rival_kind(seats)],
        seed=seed,
        seconds=seconds,
        hands=[
            Hand(scores=list(scores[at : at + rules.sides]), canastas=None, went_out=None)
            for at in starts
        ],
        totals=totals,
        winner=totals.index(max(totals)),
        player=None,
        names=[None] * rules.players,
        hints=None,
        replayed=None,
        abandoned=False,
        rating=None,
        stood_in=None,
    )


def _with_details(game: Logged, result: Result) -> Logged:
    """Fill in the names, marks, rating and hands' endings that the record has. Returns the game."""
    game["winner"], game["abandoned"] = result.winner, result.abandoned
    game["rating"] = result.rating or None
    if result.players:
        game["names"] = [
            (name or f"Player {number}") if number else None
            for number, name in zip(result.players, result.names.decode().split(","), strict=True)
        ]
        game["player"] = game["names"][0]
    if result.players or result.marks:
        game["hints"], game["replayed"] = bool(result.marks & HINTED), bool(result.marks & REPLAYED)
        game["stood_in"] = bool(result.marks & STOOD_IN)
    size = 1 + game["sides"]
    whole_hands = game["hands"] if result.hands == len(game["hands"]) else game["hands"][:-1]
    for hand, at in zip(whole_hands, range(0, len(result.endings) - size + 1, size), strict=False):
        seat, *canastas = result.endings[at : at + size]
        if seat:
            hand["canastas"], hand["went_out"] = canastas, None if seat == NOBODY_OUT else seat - 1
    return game
