"""The record that marks a stored file as an unfinished restore. See docs/scores.md.

It is a state with the highest number and a format version that no release will have. The badge
therefore neither reads nor writes a file that holds one.
"""

import io
import os
import struct
import zlib
from pathlib import Path

from badge.store.records import BLOCK, SLOTS, STATE, Records, slot_block

_VERSION = 0xFFFF
_NUMBER = 2**30 - 1  # the badge's largest small integer
_LONGEST_PATH = BLOCK - 16  # what the record's header and CRC leave of one block


def block_for(backup: Path) -> bytes:
    """Return a marker, one block long, that names the backup being restored."""
    path = os.fsencode(backup.resolve())[:_LONGEST_PATH]
    record = struct.pack("<4sHHI", STATE, _VERSION, len(path), _NUMBER) + path
    return (record + struct.pack("<I", zlib.crc32(record))).ljust(BLOCK, b"\0")


def find(data: bytes) -> dict[int, Path]:
    """Return the slots of a stored file that hold a marker, and the backup that each names."""
    records, markers = Records(io.BytesIO(data)), {}
    for slot in range(SLOTS):
        path = records.read(slot_block(slot), STATE, _NUMBER)
        if path:
            markers[slot] = Path(os.fsdecode(path))
    return markers
