"""Where records lie in the stored file, and their headers and checksums. See docs/storage.md."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

FILE_NAME = "canasta.sav"
VERSION = 2
BLOCK = 512
GUARD = 7  # blocks that may share a 4 KB flash sector with their neighbour

SLOTS = 16  # the state goes to each in turn, but for those that hold an annex
SLOT_BLOCKS = 6
KEPT_GAMES = 500
RING = KEPT_GAMES + 4  # spare places, so that a game being logged never displaces a kept one
_LOG_START = GUARD + SLOTS * (SLOT_BLOCKS + GUARD)
FILE_BYTES = (_LOG_START + 2 * (RING + GUARD)) * BLOCK

STATE, GAME, ANNEX = b"CanS", b"CanG", b"CanA"
_HEADER = "<4sHHI"  # kind, version, length, number
_HEADER_BYTES = 12
_CRC = "<I"
_CRC_BYTES = 4
MOST_STATE_BYTES = SLOT_BLOCKS * BLOCK - _HEADER_BYTES - _CRC_BYTES


def slot_block(slot: int) -> int:
    """Return the first block of a slot, which holds a state or an annex."""
    return GUARD + slot * (SLOT_BLOCKS + GUARD)


def log_block(number: int, copy: int) -> int:
    """Return the block that holds one copy of a finished game."""
    return _LOG_START + copy * (RING + GUARD) + number % RING


class Records:
    """Reads and writes records. It writes whole blocks only, so the file system buffers none."""

    def __init__(self, file: "BinaryIO") -> None:
        self._file = file
        self._block = bytearray(BLOCK)
        self.was_written = False

    def header(self, block: int, kind: bytes) -> tuple[int, int, int] | None:
        """Return a record's version, length and number, unchecked, or None for another kind."""
        self._file.seek(block * BLOCK)
        if self._file.readinto(self._block) != BLOCK:  # type: ignore[attr-defined]
            return None
        found, version, length, number = struct.unpack_from(_HEADER, self._block)
        return (version, length, number) if found == kind else None

    def read(self, block: int, kind: bytes, number: int) -> bytes | None:
        """Return the record's contents, or None unless it has this number and is undamaged."""
        header = self.header(block, kind)
        if not header or header[2] != number or header[1] > MOST_STATE_BYTES:
            return None
        self._file.seek(block * BLOCK + _HEADER_BYTES)
        contents = self._file.read(header[1])  # by itself: a used heap has no room for a copy
        crc = crc32(contents, crc32(self._block[:_HEADER_BYTES]))
        return contents if self._file.read(_CRC_BYTES) == struct.pack(_CRC, crc) else None

    def write(
        self, block: int, kind: bytes, number: int, parts: "Sequence[bytes | bytearray]"
    ) -> None:
        """Write a record from its parts. They are not joined, as that may not fit the heap."""
        header = struct.pack(_HEADER, kind, VERSION, sum(map(len, parts)), number)
        pieces: list[bytes | bytearray] = [header]
        pieces.extend(parts)
        crc = 0
        for piece in pieces:
            crc = crc32(piece, crc)
        pieces.append(struct.pack(_CRC, crc))
        self._file.seek(block * BLOCK)
        buffer, filled = self._block, 0
        for piece in pieces:
            rest = memoryview(piece)
            while rest:
                count = min(len(rest), BLOCK - filled)
                buffer[filled : filled + count] = rest[:count]
                rest, filled = rest[count:], (filled + count) % BLOCK
                if not filled:
                    self._write_buffer()
        if filled:  # the rest of the last block keeps whatever the buffer held
            self._write_buffer()

    def rewrite(self, block: int, contents: bytes | None = None) -> None:
        """Overwrite one block with `contents`, or by default with what it already holds."""
        self.header(block, STATE)
        self._block[:] = contents or self._block
        self._file.seek(block * BLOCK)
        self._write_buffer()

    def _write_buffer(self) -> None:
        self.was_written = True
        if self._file.write(self._block) != BLOCK:
            raise OSError("short write")
