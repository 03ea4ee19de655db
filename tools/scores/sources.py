"""Reads the score log from a stored file or from a connected badge.

Both give the lines of the serial protocol, so one parser serves for both.
"""

from contextlib import suppress
from pathlib import Path

from badge.store.records import FILE_NAME
from tools import CommandError
from tools.files import read_afresh
from tools.scores.games import Logged
from tools.scores.lines import PARSE_ERRORS, games_in, games_in_file
from tools.serial_link import Badge, GarbledError, UnknownVerbError, connect

_ATTEMPTS = 3
_OR_UNFINISHED = "or holds an unfinished restore. To finish one, run `canasta restore` again."


def stored_file(path: Path) -> Path:
    """Return the stored file that a path means: the path itself, or the one in that folder."""
    return path / FILE_NAME if path.is_dir() else path


def from_file(path: Path) -> list[Logged]:
    """Return the games logged in a stored file, oldest first."""
    if not path.is_file():
        raise CommandError(f"there is no file {path}. The badge keeps its log in {FILE_NAME}.")
    return games_in_file(read_afresh(path), path)


def from_badge(port: str | None) -> list[Logged]:
    """Return the games logged on a connected badge, asking again if the reply is garbled."""
    with connect(port) as badge:
        for _ in range(_ATTEMPTS):
            try:
                return games_in(_export(badge))
            except CommandError as error:
                if "newer version" in str(error):  # the badge takes a restore's marker for that
                    raise CommandError(f"{error}, {_OR_UNFINISHED}") from None
                raise
            except GarbledError as error:
                failure = error
            except PARSE_ERRORS:
                raise CommandError(
                    "the badge's reply makes no sense: update this command, or flash it again"
                ) from None
    raise CommandError(f"{failure}, {_ATTEMPTS} times. Check the cable and try again.")


def _export(badge: Badge) -> list[str]:
    """Ask the badge for its log once, and return the lines between BEGIN and END."""
    count = int(_ask_for_the_log(badge).removeprefix("BEGIN "))
    lines = [badge.next_line() for _ in range(count)]
    if "END" in lines or badge.next_line() != "END":
        raise GarbledError("the export was incomplete")
    return lines


def _ask_for_the_log(badge: Badge) -> str:
    """Use the newest request that the badge's release knows, and return its reply's first line."""
    for verb in ("LOG", "RECORDS"):
        with suppress(UnknownVerbError):
            return badge.ask(verb)
    return badge.ask("SCORES")
