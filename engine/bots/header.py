"""The first row of a weight file, which says what the weights fit."""

import struct
from binascii import crc32

from engine.bots.network import POOL_BITS, ROW_BYTES, SCALE_BITS, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from engine.bots.network import Layout


def header(game: str, model: str, layout: "Layout") -> bytes:
    """Return the first row of a weight file for this network. `model` is the file's stem."""
    card_levels, table_levels, uses, tables = layout
    checksum, lead = 0, b"("
    for table in (card_levels, table_levels) + tables:  # one big `repr` may not fit the heap
        checksum, lead = crc32(repr(table).encode(), crc32(lead, checksum)), b", "
    checksum = crc32(b")", checksum)
    fields = b"WGTS", game.encode(), model.encode(), WIDTH, uses, SCALE_BITS, POOL_BITS, checksum
    return struct.pack("<4s10s18s4BI", *fields) + bytes(ROW_BYTES - 40)


def check(weights: "BinaryIO", game: str, model: str, layout: "Layout") -> None:
    """Raise ValueError unless the weight file fits this network.

    Weights made for another network would raise no error of their own, and only play badly.
    """
    if weights.read(ROW_BYTES) != header(game, model, layout):
        raise ValueError(f"{model}.bin does not fit this expert: reinstall or retrain it")
    rows = 1 + sum(layout[0]) + sum(layout[1]) + 2 * WIDTH + layout[2]
    if weights.seek(0, 2) != rows * ROW_BYTES:
        raise ValueError(f"{model}.bin has the wrong length: reinstall or retrain it")
