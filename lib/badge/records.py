"""Where records lie in the stored file, and how each is wrapped. See docs/storage.md."""

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

FILE_NAME = "canasta.sav"
VERSION = 1
BLOCK = 512
GUARD = 7  # blocks that may share a 4 KB flash sector with their neighbour

SLOTS = 16  # the state goes to each in turn
SLOT_BLOCKS = 6
KEPT_GAMES = 500
RING = KEPT_GAMES + 4  # spare places, so that a game being logged never displaces a kept one
_LOG_START = GUARD + SLOTS * (SLOT_BLOCKS + GUARD)
FILE_BYTES = (_LOG_START + 2 * (RING + GUARD)) * BLOCK

STATE, GAME = b"CanS", b"CanG"
_HEADER = "<4sHHI"  # kind, version, length, number
_HEADER_BYTES = struct.calcsize(_HEADER)
_CRC_BYTES = 4
MOST_STATE_BYTES = SLOT_BLOCKS * BLOCK - _HEADER_BYTES - _CRC_BYTES


def slot_block(sequence: int) -> int:
    return GUARD + sequence % SLOTS * (SLOT_BLOCKS + GUARD)


def log_block(number: int, copy: int) -> int:
    return _LOG_START + copy * (RING + GUARD) + number % RING


class Records:
    """Reads and writes whole blocks only, so that the file system keeps none waiting."""

    def __init__(self, file: "BinaryIO") -> None:
        self._file = file
        self._block = bytearray(BLOCK)

    def header(self, block: int, kind: bytes) -> tuple[int, int, int] | None:
        """The version, length and number that a record claims, before its CRC is checked."""
        self._file.seek(block * BLOCK)
        if self._file.readinto(self._block) != BLOCK:  # type: ignore[attr-defined]
            return None
        found, version, length, number = struct.unpack_from(_HEADER, self._block)
        return (version, length, number) if found == kind else None

    def read(self, block: int, kind: bytes, number: int) -> bytes | None:
        """The record's contents, if it has this number and is whole."""
        header = self.header(block, kind)
        if not header or header[2] != number or header[1] > MOST_STATE_BYTES:
            return None
        end = _HEADER_BYTES + header[1]
        record = bytes(memoryview(self._block)[: end + _CRC_BYTES])
        record += self._file.read(end + _CRC_BYTES - len(record))
        return record[_HEADER_BYTES:end] if record[end:] == _crc_of(record[:end]) else None

    def write(self, block: int, kind: bytes, number: int, contents: bytes) -> None:
        record = struct.pack(_HEADER, kind, VERSION, len(contents), number) + contents
        record += _crc_of(record)
        self._file.seek(block * BLOCK)
        for start in range(0, len(record), BLOCK):
            piece = record[start : start + BLOCK]
            self._block[: len(piece)] = piece
            self._block[len(piece) :] = bytes(BLOCK - len(piece))
            if self._file.write(self._block) != BLOCK:
                raise OSError("short write")


def _crc_of(data: bytes) -> bytes:
    return struct.pack("<I", crc32(data))
