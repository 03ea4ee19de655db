"""Tagged fields, of which all stored things are made. A reader skips the tags it does not know."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Data = bytes | bytearray

_HEAD = "<BH"  # tag, length
HEAD_BYTES = 3


def field_head(tag: int, length: int) -> bytes:
    return struct.pack(_HEAD, tag, length)


def pieces(fields: "Iterable[tuple[int, Data]]") -> "list[Data]":
    """Not joined, because a crowded heap has few large gaps. An empty field is left out."""
    listed: list[Data] = []
    for tag, value in fields:
        if value:
            listed += field_head(tag, len(value)), value
    return listed


def pack_fields(*fields: "tuple[int, Data]") -> bytes:
    return b"".join(pieces(fields))


def unpack_fields(data: bytes) -> dict[int, bytes]:
    """Return each field's value by its tag."""
    fields, at = {}, 0
    while at < len(data):
        start = at + HEAD_BYTES
        end = start + (data[at + 1] | data[at + 2] << 8)
        fields[data[at]], at = data[start:end], end
    return fields
