"""Reads the score log from a stored file or from a connected badge.

Both give the lines of the serial protocol, so one parser serves for both.
"""

import struct
import sys
from pathlib import Path

from badge.export import record_lines
from badge.store import troubles
from badge.store.log import Log
from badge.store.records import FILE_NAME
from tools import CommandError, stored
from tools.files import read_afresh
from tools.scores.games import Logged, parse_game
from tools.serial_link import Badge, GarbledError, UnknownVerbError, connect

_ATTEMPTS = 3
_MOST_NAMED = 20
_OR_UNFINISHED = "or holds an unfinished restore. To finish one, run `canasta restore` again."
_PARSE_ERRORS = (ValueError, LookupError, struct.error)


def stored_file(path: Path) -> Path:
    """Return the stored file that a path means: the path itself, or the one in that folder."""
    return path / FILE_NAME if path.is_dir() else path


def from_file(path: Path) -> list[Logged]:
    """Return the games logged in a stored file, oldest first."""
    if not path.is_file():
        raise CommandError(f"there is no file {path}. The badge keeps its log in {FILE_NAME}.")
    store = stored.checked(read_afresh(path), path)
    if store.trouble == troubles.BROKEN:
        print(f"{path} is not a whole copy, so its last games may be missing", file=sys.stderr)
    try:
        return _games_in([line.decode() for line in record_lines(Log(store), b"")][1:-1])
    except _PARSE_ERRORS as error:
        raise CommandError(f"{path} has a game of a newer Canasta ({error}): update") from None


def from_badge(port: str | None) -> list[Logged]:
    """Return the games logged on a connected badge, asking again if the reply is garbled."""
    with connect(port) as badge:
        for _ in range(_ATTEMPTS):
            try:
                return _games_in(_export(badge))
            except CommandError as error:
                if "newer version" in str(error):  # the badge takes a restore's marker for that
                    raise CommandError(f"{error}, {_OR_UNFINISHED}") from None
                raise
            except GarbledError as error:
                failure = error
            except _PARSE_ERRORS:
                raise CommandError(
                    "the badge's reply makes no sense: update this command, or flash it again"
                ) from None
    raise CommandError(f"{failure}, {_ATTEMPTS} times. Check the cable and try again.")


def _export(badge: Badge) -> list[str]:
    """Ask the badge for its log once, and return the lines between BEGIN and END."""
    try:
        beginning = badge.ask("RECORDS")
    except UnknownVerbError:  # a badge that has only SCORES
        beginning = badge.ask("SCORES")
    count = int(beginning.removeprefix("BEGIN "))
    lines = [badge.next_line() for _ in range(count)]
    if "END" in lines or badge.next_line() != "END":
        raise GarbledError("the export was incomplete")
    return lines


def _games_in(lines: list[str]) -> list[Logged]:
    """Parse the log's lines into games. Damaged ones are left out, and named on standard error."""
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
    return [parse_game(line) for line in lines if not line.startswith("DAMAGED")]
