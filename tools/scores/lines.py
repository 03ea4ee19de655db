"""Turns the log's lines, or a stored file's bytes, into games. It needs no desktop library."""

import struct
import sys

from badge.export import reply_lines
from badge.store import troubles
from badge.store.log import Log
from tools import CommandError, stored
from tools.scores.games import Logged, parse_game

PARSE_ERRORS = (ValueError, LookupError, struct.error)
_MOST_NAMED = 20


def games_in_file(data: bytes, name: object) -> list[Logged]:
    """Return the games in a stored file's bytes. Errors and warnings call the file by `name`."""
    store = stored.checked(data, name)
    if store.trouble == troubles.BROKEN:
        print(f"{name} is not a whole copy, so its last games may be missing", file=sys.stderr)
    try:
        return games_in([line.decode() for line in reply_lines(b"LOG", Log(store), b"")][1:-1])
    except PARSE_ERRORS as error:
        raise CommandError(f"{name} has a game of a newer Canasta ({error}): update") from None


def games_in(lines: list[str]) -> list[Logged]:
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
