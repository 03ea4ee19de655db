"""Merging the owner's `settings.toml` with ours, as the firmware reads it, which is not as TOML.

It takes a name's first line, stops at the first table, and knows only plain whole numbers.
"""

import codecs
import re

# Too large a stack starves the heap, and a first heap that does not fit crashes the firmware.
_SAFE = {
    b"CIRCUITPY_PYSTACK_SIZE": range(4096, 8192 + 1),
    b"CIRCUITPY_HEAP_START_SIZE": range(4096, 65536 + 1),
}
_FIRST_TABLE = re.compile(rb"(?m)^[ \t]*\[|\0|\Z")
_SET_ASIDE = b"# Canasta cannot start with: "


def merged(theirs: bytes, ours: bytes) -> bytes:
    """Their entries stay, but for those that would stop the game, which become comments."""
    theirs = theirs.removeprefix(codecs.BOM_UTF8)
    end = next(_FIRST_TABLE.finditer(theirs)).start()
    lines, names = theirs[:end].split(b"\n"), set()
    for place, line in enumerate(lines):
        name, _, value = (part.strip() for part in line.partition(b"#")[0].partition(b"="))
        if name in _SAFE and re.fullmatch(rb"[1-9]\d{,8}", value) and int(value) in _SAFE[name]:
            names.add(name)
        elif name.strip(b"\"'") in _SAFE:
            lines[place] = _SET_ASIDE + line
    missing = [line for line in ours.splitlines(keepends=True) if line.split()[0] not in names]
    return b"".join(missing) + b"\n".join(lines) + theirs[end:]
