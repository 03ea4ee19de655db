"""Whether the game arrived whole, judged by the bundle's list of its files, `canasta.txt`.

Half a module can hang the firmware as it loads, so this comes before any other import.
"""

import os
import traceback
from binascii import crc32

_LIST = "/canasta.txt"
_NEEDED = (b"boot.py", b"engine", b"ui", b"lib")
_LEAST_STACK = 4096
_NEW_LINE = 10
_REMEDY = "Press reset, hold B for\n5 s, and"


def is_fit() -> bool:
    """If not, the console, which is also the screen, says why."""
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
    if name is None:
        print(f"The copy is incomplete:\n{_LIST[1:]}\n{_REMEDY} copy again.")
    elif name:
        print(f"The copy is incomplete,\nor was edited:\n{name}\n{_REMEDY} copy again.")


def _has_stack() -> bool:
    try:
        return int(os.getenv("CIRCUITPY_PYSTACK_SIZE") or 0) >= _LEAST_STACK
    except ValueError:
        return False


def _first_damaged(trust_edits: bool) -> str | None:
    """Empty if all is well, and None if there is no list to judge by."""
    try:
        with open(_LIST, "rb") as file:
            lines = file.read().splitlines()
    except OSError:
        return None
    buffer = memoryview(bytearray(2048))
    for line in lines:
        name = line[9:]
        if name.split(b"/")[0] in _NEEDED and b"." in name:
            checksum, last_byte = _read(name, buffer)
            if checksum != line[:8] and not (trust_edits and _was_edited(name, last_byte, buffer)):
                return name.decode()
    return ""


def _was_edited(name: bytes, last_byte: int | None, buffer: memoryview) -> bool:
    """An edited text ends with a line, and one that was cut short seldom does."""
    stem, _, kind = name.rpartition(b".")
    if kind == b"mpy":
        return _read(stem + b".py", buffer)[1] == _NEW_LINE
    if kind in (b"py", b"txt"):
        return last_byte == _NEW_LINE
    return last_byte is not None and __file__.endswith(".py")


def _read(name: bytes, buffer: memoryview) -> tuple[bytes, int | None]:
    """A file's checksum and its last byte."""
    crc, last_byte = 0, None
    try:
        with open(b"/" + name, "rb") as file:
            while count := file.readinto(buffer):
                crc, last_byte = crc32(buffer[:count], crc), buffer[count - 1]
    except OSError:
        return b"", None
    return b"%08x" % crc, last_byte
