"""Whether the game arrived whole, judged by the bundle's list of its files, `canasta.txt`.

Half a module can hang the firmware as it loads, so this comes before any other import.
"""

import os
import sys
import traceback
from binascii import crc32

_LIST, _LAST_LISTED = "canasta.txt", b"zcanasta.new"
_NEEDED = (b"boot.py", b"engine", b"ui", b"lib")
_LEAST_STACK = 4096
_BLOCK = 512
_REMEDY = "Press reset, hold B for\n5 s, and"


def is_fit() -> bool:
    """If not, the console, which is also the screen, says why."""
    if sys.implementation.name != "circuitpython":  # there is no drive to look at
        return True
    name = _first_damaged(trust_edits=True)
    if name:
        print(f"The copy is incomplete:\n{name}\n{_REMEDY} copy again.")
    elif not _has_stack():
        print(f"settings.toml needs\nCIRCUITPY_PYSTACK_SIZE={_LEAST_STACK}\n{_REMEDY} add it.")
    else:
        return True
    return False


def explain(error: Exception) -> None:
    traceback.print_exception(error)
    name = _first_damaged(trust_edits=False)
    if name:
        print(f"The copy is incomplete,\nor was edited:\n{name}\n{_REMEDY} copy again.")


def _has_stack() -> bool:
    try:
        return int(os.getenv("CIRCUITPY_PYSTACK_SIZE") or 0) >= _LEAST_STACK
    except ValueError:
        return False


def _first_damaged(trust_edits: bool) -> str | None:
    try:
        with open("/" + _LIST, "rb") as file:
            lines = file.read().splitlines()
    except OSError:
        return _LIST
    if not any(line.endswith(_LAST_LISTED) for line in lines):
        return _LIST
    buffer = memoryview(bytearray(2048))
    for line in lines:
        name = line[9:]
        if name.split(b"/")[0] in _NEEDED and b"." in name:
            checksum, size = _read(name, buffer)
            if checksum != line[:8] and not (trust_edits and _was_edited(name, size, buffer)):
                return name.decode()
    return None


def _was_edited(name: bytes, size: int, buffer: memoryview) -> bool:
    """A copy stops at the end of a block, and an edit seldom does."""
    stem, _, kind = name.rpartition(b".")
    if kind == b"mpy":
        return bool(_read(stem + b".py", buffer)[1])
    return size % _BLOCK > 0 and (kind in (b"py", b"txt") or __file__.endswith(".py"))


def _read(name: bytes, buffer: memoryview) -> tuple[bytes, int]:
    """A file's checksum and its size."""
    crc = size = 0
    try:
        with open(b"/" + name, "rb") as file:
            while count := file.readinto(buffer):
                crc, size = crc32(buffer[:count], crc), size + count
    except OSError:
        return b"", 0
    return b"%08x" % crc, size
