"""Reading the log. Both sources give the lines of the serial protocol, which one parser reads."""

import base64
import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from badge.export import record_lines
from badge.store import troubles
from badge.store.log import Log
from badge.store.records import FILE_NAME
from engine.game import HINTED, NOBODY_OUT, REPLAYED, totals_of
from engine.games import rules_for
from engine.options import BaseRules
from engine.saves.read import Result
from engine.seating import PLAYER_KINDS
from tools import CommandError, stored
from tools.files import read_afresh
from tools.serial_link import Badge, GarbledError, UnknownVerbError, connect

_ATTEMPTS = 3
_MOST_NAMED = 20
_NONSENSE = (ValueError, LookupError, struct.error)


class Hand(TypedDict):
    scores: list[int]
    canastas: list[int] | None
    went_out: int | None


class Logged(TypedDict):
    """One game, as `--format json` prints it."""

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


def stored_file(path: Path) -> Path:
    return path / FILE_NAME if path.is_dir() else path


def from_file(path: Path) -> list[Logged]:
    if not path.is_file():
        raise CommandError(f"there is no file {path}. The badge keeps its log in {FILE_NAME}.")
    store = stored.checked(read_afresh(path), path)
    if store.trouble == troubles.BROKEN:
        print(f"{path} is not a whole copy, so its last games may be missing", file=sys.stderr)
    try:
        return _games_in([line.decode() for line in record_lines(Log(store), b"")][1:-1])
    except _NONSENSE as error:
        raise CommandError(f"{path} has a game of a newer Canasta ({error}): update") from None


def from_badge(port: str | None) -> list[Logged]:
    with connect(port) as badge:
        for _ in range(_ATTEMPTS):
            try:
                return _games_in(_export(badge))
            except GarbledError as error:
                failure = error
            except _NONSENSE:
                raise CommandError(
                    "the badge's reply makes no sense: update this command, or flash it again"
                ) from None
    raise CommandError(f"{failure}, {_ATTEMPTS} times. Check the cable and try again.")


def _export(badge: Badge) -> list[str]:
    try:
        beginning = badge.ask("RECORDS")
    except UnknownVerbError:  # the first release
        beginning = badge.ask("SCORES")
    count = int(beginning.removeprefix("BEGIN "))
    lines = [badge.next_line() for _ in range(count)]
    if "END" in lines or badge.next_line() != "END":
        raise GarbledError("the export was incomplete")
    return lines


def _games_in(lines: list[str]) -> list[Logged]:
    damaged = [line.split()[1] for line in lines if line.startswith("DAMAGED")]
    if damaged and len(damaged) == len(lines):
        raise CommandError(
            f"every logged game is damaged ({len(damaged)} in all). "
            "`canasta restore --list` shows the backups."
        )
    if damaged:
        named = ", ".join(damaged[:_MOST_NAMED])
        more = f" and {len(damaged) - _MOST_NAMED} more" if len(damaged) > _MOST_NAMED else ""
        print(f"Left out because damaged: game {named}{more}", file=sys.stderr)
    return [_parse(line) for line in lines if not line.startswith("DAMAGED")]


def _parse(line: str) -> Logged:
    verb, number, *rest = line.split()
    if verb == "RECORD":
        result = Result(base64.b64decode(rest[0], validate=True))
        play = result.seats, result.seed, result.seconds, result.history
        return _with_facts(_logged(int(number), result.rules(), *play), result)
    seed, seconds, preset, *lists = rest
    (players, sides, *values), seats, scores = ([*map(int, text.split(","))] for text in lists[:3])
    rules = rules_for(preset, players, sides)
    for (name, _), value in zip(rules.values(), values, strict=False):
        rules.change_to_number(name, value)
    return _logged(int(number), rules, seats, int(seed), int(seconds), scores)


def _logged(
    number: int,
    rules: BaseRules,
    seats: Sequence[int],
    seed: int,
    seconds: int,
    scores: Sequence[int],
) -> Logged:
    totals, starts = totals_of(scores, rules.sides), range(0, len(scores), rules.sides)
    return Logged(
        number=number,
        preset=rules.preset,
        players=rules.players,
        sides=rules.sides,
        options=dict(rules.values()),
        house_rules=rules.house_rules(),
        seats=[PLAYER_KINDS[kind] for kind in seats],
        level=PLAYER_KINDS[rules.rival_level(seats)],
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
    )


def _with_facts(game: Logged, result: Result) -> Logged:
    """What the first release did not record stays None."""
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
    size = 1 + game["sides"]
    whole_hands = game["hands"] if result.hands == len(game["hands"]) else game["hands"][:-1]
    for hand, at in zip(whole_hands, range(0, len(result.endings) - size + 1, size), strict=False):
        seat, *canastas = result.endings[at : at + size]
        if seat:
            hand["canastas"], hand["went_out"] = canastas, None if seat == NOBODY_OUT else seat - 1
    return game
