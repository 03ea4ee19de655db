"""Finds out why the game cannot run, and shows the cause and the remedy.

The files are checked against `canasta.txt`, the bundle's list of their checksums. That comes before
any other import, because half a module can hang the firmware as it loads. A message must fit the
screen's console, which has room for 8 lines of 25 characters.
"""

import os
import traceback
from binascii import crc32

import board

_LIST, _LAST_LISTED = "canasta.txt", "zcanasta.new"
_NEEDED = ("boot.py", "engine", "ui", "lib")
_LEAST_STACK = 4096
_BLOCK = 512
_HOLD_B = "Press reset, hold B for\n5 s, and"
_COPY = _HOLD_B + " copy the files\nthat canasta build makes."


def find_problem() -> str | None:
    """Return a message if the game's files, its adapter or its settings are unfit, or else None."""
    # Only the repository has safemode.py in this folder. Its source hides any bundle's bytecode.
    if _size("lib/badge/safemode.py") and (
        not _size(_LIST) or (_size("lib/badge/start.py") and _size("lib/badge/start.mpy"))
    ):
        return (
            f"This is the repository,\nwhich is too big to run.\n{_HOLD_B} delete it. Then"
            "\ncopy the files that\ncanasta build makes."
        )
    name = _first_damaged(trust_edits=True)
    if name:
        return f"The copy is incomplete:\n{name}\n{_COPY}"
    adapter = "lib/badge/boards/" + board.board_id
    if not (_size(adapter + ".mpy") or _size(adapter + ".py")):
        return (
            f"Canasta runs on the\nPyBadge and PyGamer,\nnot on {board.board_id}."
            "\nSee docs/boards.md."
        )
    if _stack_size() < _LEAST_STACK:
        return f"settings.toml needs\nCIRCUITPY_PYSTACK_SIZE =\n{_LEAST_STACK}\n{_HOLD_B} add it."
    return None


def show(message: str) -> None:
    """Put the console on the screen, and print a message on it."""
    if hasattr(board, "DISPLAY"):
        from displayio import CIRCUITPYTHON_TERMINAL

        board.DISPLAY.root_group = CIRCUITPYTHON_TERMINAL  # first, for this clears the console
        board.DISPLAY.auto_refresh = True
    print(message)


def explain(error: Exception) -> None:
    """Print an error's traceback, and show the likely cause and the remedy below it."""
    traceback.print_exception(error)
    name = _first_damaged(trust_edits=False)
    if name:
        show(f"The copy is incomplete,\nor was edited:\n{name}\n{_COPY}")
    else:
        cause = repr(error)[:75]
        show(f"Canasta has stopped:\n{cause}\nPress reset. If it stops\nagain, run canasta flash.")


def _stack_size() -> int:
    """Return the size of Python's stack as settings.toml gives it, or 0 if it gives none."""
    try:
        return int(os.getenv("CIRCUITPY_PYSTACK_SIZE") or 0)
    except ValueError:
        return 0


def _first_damaged(trust_edits: bool) -> str | None:
    """Return the name of the first file that is missing or fails its checksum, or None."""
    if not _size(_LIST):
        return _LIST
    buffer = memoryview(bytearray(2048))
    with open("/" + _LIST, "rb") as listing:
        for line in listing:
            name = line[9:].strip().decode()
            if name == _LAST_LISTED:
                return None
            is_needed = line.endswith(b"\n") and name.split("/")[0] in _NEEDED and "." in name
            if is_needed and _checksum(name, buffer) != line[:8]:  # noqa: SIM102
                if not (trust_edits and _was_edited(name)):
                    return name
    return _LIST


def _was_edited(name: str) -> bool:
    """Return whether a changed file looks like the owner's edit, and not like half a copy.

    A copy stops at the end of a block, and an edit seldom does. Bytecode is edited by putting its
    source beside it.
    """
    stem, _, kind = name.rpartition(".")
    if kind == "mpy":
        return _size(stem + ".py") > 0
    return _size(name) % _BLOCK > 0 and (kind in ("py", "txt") or __file__.endswith(".py"))


def _size(name: str) -> int:
    """Return a file's size in bytes, or 0 if it is missing."""
    try:
        return os.stat("/" + name)[6]
    except OSError:
        return 0


def _checksum(name: str, buffer: memoryview) -> bytes:
    """Return a file's CRC-32 as the list writes it, or nothing if the file cannot be read."""
    crc = 0
    try:
        with open("/" + name, "rb") as file:
            while count := file.readinto(buffer):
                crc = crc32(buffer[:count], crc)
    except OSError:
        return b""
    return b"%08x" % crc
