"""A .mpy file: its table of names, which the code knows by their place, and its line numbers."""

import io
from collections.abc import Mapping

_HEADER_BYTES = 4
_STRING, _BYTES, _TUPLE = 5, 6, 10  # types of constant; those below the first have no contents
_LONGEST_JUMP = 0x7FF  # in lines, for one entry


def names_of(module: bytes) -> list[str]:
    return [entry for entry in _table(module)[1] if isinstance(entry, str)]


def renamed(module: bytes, short_names: Mapping[str, str]) -> bytes:
    head, entries, code = _table(module)
    table = bytearray()
    for entry in entries:
        if isinstance(entry, int):
            table += _number(entry * 2 + 1)
        else:
            short = short_names.get(entry, entry).encode()
            table += _number(len(short) * 2) + short + b"\0"
    return head + table + code


def without_inner_lines(module: bytes) -> bytes:
    """Each function keeps only its first line number. A module's own code is not kept anyway."""
    head, _, code = _table(module)
    counts, file = io.BytesIO(head[_HEADER_BYTES:]), io.BytesIO(code)
    _read_number(counts)
    for _ in range(_read_number(counts)):
        _skip_constant(file)
    before = module[: len(module) - len(code) + file.tell()]
    return before + _function(file, is_module=True)


def _skip_constant(file: io.BytesIO) -> None:
    kind = file.read(1)[0]
    length = _read_number(file) if kind >= _STRING else 0
    for _ in range(length if kind == _TUPLE else 0):
        _skip_constant(file)
    file.read(0 if kind == _TUPLE else length + (kind in (_STRING, _BYTES)))


def _function(file: io.BytesIO, is_module: bool = False) -> bytes:
    """With those inside it."""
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
    """With what comes before and after it. A name that is built in is given as its number."""
    file = io.BytesIO(module)
    file.seek(_HEADER_BYTES)
    count, _objects = _read_number(file), _read_number(file)
    head = module[: file.tell()]
    entries: list[str | int] = []
    for _ in range(count):
        length, is_built_in = divmod(_read_number(file), 2)
        entries.append(length if is_built_in else file.read(length + 1)[:-1].decode())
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
