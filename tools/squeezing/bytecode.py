"""The table of names at the head of a .mpy file. The code after it knows them by their place."""

import io
from collections.abc import Mapping

_HEADER_BYTES = 4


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
