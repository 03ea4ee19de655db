"""Merges the owner's `settings.toml` with the game's.

The firmware does not read the file as TOML. It takes the first line that sets a name, stops at the
first table, and knows only plain whole numbers. This module reads it the same way.
"""

import codecs
import re

# Too large a stack starves the heap, and a first heap that does not fit crashes the firmware.
_SAFE = {
    b"CIRCUITPY_PYSTACK_SIZE": range(4096, 8192 + 1),
    b"CIRCUITPY_HEAP_START_SIZE": range(4096, 65536 + 1),
}
_FIRST_TABLE = re.compile(rb"(?m)^[ \t]*\[|\0|\Z")
_COMMENT = b"# Canasta cannot start with: "


def merged(theirs: bytes, ours: bytes) -> bytes:
    """Return the owner's settings with the game's added. Harmful entries become comments."""
    theirs = theirs.removeprefix(codecs.BOM_UTF8)
    end = next(_FIRST_TABLE.finditer(theirs)).start()
    lines, names = theirs[:end].split(b"\n"), set()
    for index, line in enumerate(lines):
        name, _, value = (part.strip() for part in line.partition(b"#")[0].partition(b"="))
        if name in _SAFE and re.fullmatch(rb"[1-9]\d{,8}", value) and int(value) in _SAFE[name]:
            names.add(name)
        elif name.strip(b"\"'") in _SAFE:
            lines[index] = _COMMENT + line
    missing = [line for line in ours.splitlines(keepends=True) if line.split()[0] not in names]
    return b"".join(missing) + b"\n".join(lines) + theirs[end:]
