"""Tagged fields, the building block of all stored data. A reader skips tags it does not know."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Data = bytes | bytearray

_HEAD = "<BH"  # tag, length
HEAD_BYTES = 3


def field_head(tag: int, length: int) -> bytes:
    """Return the bytes that come before a field's value."""
    return struct.pack(_HEAD, tag, length)


def pieces(fields: "Iterable[tuple[int, Data]]") -> "list[Data]":
    """Return the heads and values of the fields that are not empty.

    They are not joined, because a fragmented heap may have no room for the whole.
    """
    listed: list[Data] = []
    for tag, value in fields:
        if value:
            listed += field_head(tag, len(value)), value
    return listed


def pack_fields(*fields: "tuple[int, Data]") -> bytes:
    """Return the (tag, value) fields as bytes, leaving out the empty ones."""
    return b"".join(pieces(fields))


def unpack_fields(data: bytes) -> dict[int, bytes]:
    """Return each field's value by its tag."""
    fields, at = {}, 0
    while at < len(data):
        start = at + HEAD_BYTES
        end = start + (data[at + 1] | data[at + 2] << 8)
        fields[data[at]], at = data[start:end], end
    return fields
