"""The table of names at the head of a .mpy file. The code after it knows them by their place."""

import io
from collections.abc import Mapping

_HEADER_BYTES = 4


def renamed(module: bytes, short_names: Mapping[str, str]) -> bytes:
    file, table = io.BytesIO(module), bytearray()
    file.seek(_HEADER_BYTES)
    count, _objects = _read_number(file), _read_number(file)
    start = file.tell()
    for _ in range(count):
        length, is_built_in = divmod(_read_number(file), 2)
        if is_built_in:  # then the length is its number
            table += _number(length * 2 + 1)
        else:
            name = file.read(length + 1)[:-1].decode()
            short = short_names.get(name, name).encode()
            table += _number(len(short) * 2) + short + b"\0"
    return module[:start] + table + file.read()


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
