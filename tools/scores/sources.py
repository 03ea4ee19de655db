"""Reading the log. Both sources give the lines of the serial protocol, which one parser reads."""

import sys
from pathlib import Path
from typing import TypedDict

from badge import troubles
from badge.export import game_lines
from badge.log import Log
from badge.records import FILE_NAME
from engine.game import PLAYER_KINDS
from engine.rules import OPTIONS, SWITCHES, Rules
from engine.scoring import totals_of
from engine.unpacking import rival_level
from tools import CommandError, stored
from tools.files import read_afresh
from tools.serial_link import Badge, GarbledError, connect

_ATTEMPTS = 3
_MOST_NAMED = 20


class Hand(TypedDict):
    scores: list[int]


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


def stored_file(path: Path) -> Path:
    return path / FILE_NAME if path.is_dir() else path


def from_file(path: Path) -> list[Logged]:
    if not path.is_file():
        raise CommandError(f"there is no file {path}. The badge keeps its log in {FILE_NAME}.")
    store = stored.checked(read_afresh(path), path)
    if store.trouble == troubles.BROKEN:
        print(f"{path} is not a whole copy, so its last games may be missing", file=sys.stderr)
    log = Log(store)
    return _games_in([line.decode() for line in game_lines(log, log.numbers())])


def from_badge(port: str | None) -> list[Logged]:
    with connect(port) as badge:
        for _ in range(_ATTEMPTS):
            try:
                return _games_in(_export(badge))
            except GarbledError as error:
                failure = error
            except (ValueError, IndexError):
                raise CommandError("the badge's reply makes no sense: flash it again") from None
    raise CommandError(f"{failure}, {_ATTEMPTS} times. Check the cable and try again.")


def _export(badge: Badge) -> list[str]:
    count = int(badge.ask("SCORES").removeprefix("BEGIN "))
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
    return [_parse(line) for line in lines if line.startswith("GAME")]


def _parse(line: str) -> Logged:
    _, number, seed, seconds, preset, *lists = line.split()
    (players, sides, *values), seats, scores = ([*map(int, text.split(","))] for text in lists[:3])
    rules = Rules(preset, players, sides)
    for name, value in zip(OPTIONS, values, strict=True):
        rules.change(name, bool(value) if name in SWITCHES else value)
    totals = totals_of(scores, sides)
    return Logged(
        number=int(number),
        preset=preset,
        players=players,
        sides=sides,
        options={name: getattr(rules, name) for name in OPTIONS},
        house_rules=rules.house_rules(),
        seats=[PLAYER_KINDS[kind] for kind in seats],
        level=PLAYER_KINDS[rival_level(seats, sides)],
        seed=int(seed),
        seconds=int(seconds),
        hands=[Hand(scores=scores[at : at + sides]) for at in range(0, len(scores), sides)],
        totals=totals,
        winner=totals.index(max(totals)),
    )
