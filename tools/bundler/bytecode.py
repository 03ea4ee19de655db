"""Reads a .mpy file's names, and edits its string constants and its line numbers.

The format is that of MicroPython's py/persistentcode.c. Instructions are never touched: they find
constants by their place in the table, and only tracebacks read the line numbers.
"""

import io

_HEADER_BYTES = 4
_STRING, _BYTES, _TUPLE = 5, 6, 10  # types of constant; those below the first have no contents
_LONGEST_JUMP = 0x7FF  # in lines, for one entry


def names_of(module: bytes) -> list[str]:
    """Return the names that loading the module interns."""
    return [entry for entry in _table(module)[1] if isinstance(entry, str)]


def without_padding(module: bytes, padding: bytes) -> bytes:
    """Return the module with `padding` taken off the end of each string constant that has it."""
    before, file, count = _up_to_constants(module)
    return before + b"".join(_constant(file, padding) for _ in range(count)) + file.read()


def without_inner_lines(module: bytes) -> bytes:
    """Return the module with only the first line number of each function."""
    before, file, count = _up_to_constants(module)
    constants = b"".join(_constant(file) for _ in range(count))
    return before + constants + _function(file, is_module=True)


def _up_to_constants(module: bytes) -> tuple[bytes, io.BytesIO, int]:
    """Return what comes before the constants, a file at the first of them, and their number."""
    head, _, rest = _table(module)
    counts = io.BytesIO(head[_HEADER_BYTES:])
    _read_number(counts)
    return module[: len(module) - len(rest)], io.BytesIO(rest), _read_number(counts)


def _constant(file: io.BytesIO, padding: bytes = b"") -> bytes:
    kind = file.read(1)
    if kind[0] < _STRING:
        return kind
    length = _read_number(file)
    if kind[0] == _TUPLE:
        return kind + _number(length) + b"".join(_constant(file, padding) for _ in range(length))
    contents = file.read(length).removesuffix(padding if kind[0] == _STRING else b"")
    return kind + _number(len(contents)) + contents + file.read(kind[0] in (_STRING, _BYTES))


def _function(file: io.BytesIO, is_module: bool = False) -> bytes:
    """Read a function and those inside it, and return them with one line number each."""
    length, flags = divmod(_read_number(file), 8)
    code = file.read(length) if is_module else _with_one_line(file.read(length))
    inner = [_function(file) for _ in range(_read_number(file))] if flags & 4 else []
    count = _number(len(inner)) if flags & 4 else b""
    return _number(len(code) * 8 + flags) + code + count + b"".join(inner)


def _with_one_line(code: bytes) -> bytes:
    """MicroPython's py/bc.h gives the layout of what comes before a function's instructions."""
    file = io.BytesIO(code)
    signature, sizes = _continued(file), _continued(file)
    arguments = (signature[0] & 3) + sum(
        ((byte & 4) << at) + ((byte >> 3 & 1) << at) for at, byte in enumerate(signature[1:])
    )
    cells = sum((byte & 1) << at for at, byte in enumerate(sizes))
    info = io.BytesIO(file.read(sum((byte >> 1 & 63) << 6 * at for at, byte in enumerate(sizes))))
    kept = b"".join(_continued(info) for _ in range(1 + arguments))  # its name and theirs
    jump = _first_jump(info)
    for _ in range(0, jump, _LONGEST_JUMP):
        step = min(jump, _LONGEST_JUMP)
        kept, jump = kept + bytes((0x80 | step >> 8 << 4, step & 0xFF)), jump - step
    new_sizes, length = bytearray(), len(kept)
    while not new_sizes or length or cells:
        new_sizes.append(0x80 | (length & 63) << 1 | cells & 1)
        length, cells = length >> 6, cells >> 1
    new_sizes[-1] &= 0x7F
    return signature + new_sizes + kept + file.read()


def _first_jump(entries: io.BytesIO) -> int:
    """How far the first statement is from line 1. An entry moves on by bytes, then by lines."""
    lines = 0
    while entry := entries.read(1):
        is_long = entry[0] & 0x80
        if lines and entry[0] & (15 if is_long else 31):
            break
        lines += (entry[0] >> 4 & 7) << 8 | entries.read(1)[0] if is_long else entry[0] >> 5
    return lines


def _continued(file: io.BytesIO) -> bytes:
    """Up to the first byte whose top bit is clear."""
    data = file.read(1)
    while data[-1] & 0x80:
        data += file.read(1)
    return data


def _table(module: bytes) -> tuple[bytes, list[str | int], bytes]:
    """Return the header, the names and the rest. A name that is built in is its number."""
    file = io.BytesIO(module)
    file.seek(_HEADER_BYTES)
    count, _objects = _read_number(file), _read_number(file)
    head = module[: file.tell()]
    entries: list[str | int] = []
    for _ in range(count):
        length, is_built_in = divmod(_read_number(file), 2)
        entries.append(
            length if is_built_in else file.read(length + 1)[:-1].decode(errors="replace")
        )
    return head, entries, file.read()


def _read_number(file: io.BytesIO) -> int:
    """Seven bits a byte, highest first."""
    number, byte = 0, 0x80
    while byte & 0x80:
        byte = file.read(1)[0]
        number = number << 7 | byte & 0x7F
    return number


def _number(number: int) -> bytes:
    encoded = [number & 0x7F]
    while number := number >> 7:
        encoded.insert(0, 0x80 | number & 0x7F)
    return bytes(encoded)
