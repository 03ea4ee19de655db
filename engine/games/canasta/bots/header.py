"""The first row of a weight file, which says what the weights fit."""

import struct
from binascii import crc32

from engine.games.canasta.bots import features, table_features
from engine.games.canasta.bots.network import POOL_BITS, ROW_BYTES, ROWS, SCALE_BITS, WIDTH
from engine.games.canasta.bots.options import USES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

# Weight files name the layout that they were trained on, so every table of the features is here.
_TABLES = (
    features.CARD_LEVELS,
    features.TABLE_LEVELS,
    features.CARD_CLASS,
    features.CHANCE_STEPS,
    features.AGE_STEPS,
    table_features.PILE_STEPS,
    table_features.ROUND_STEPS,
    table_features.HAND_STEPS,
    table_features.NEXT_HAND_STEPS,
    table_features.PARTNER_STEPS,
    table_features.RIVAL_STEPS,
    table_features.MINIMUM_STEPS,
    table_features.PLAYER_STEPS,
    table_features.LEAD_STEPS,
    table_features.TO_GO_STEPS,
    table_features.PLAN_STEPS,
    table_features.HIDDEN_STEPS,
)
LAYOUT = crc32(repr(_TABLES).encode())


def header(model: str) -> bytes:
    """The first row of a file that fits this network. `model` is the file's name, without .bin."""
    return struct.pack(
        "<4s10s18s4BI",
        b"WGTS",
        b"canasta",
        model.encode(),
        WIDTH,
        USES,
        SCALE_BITS,
        POOL_BITS,
        LAYOUT,
    ) + bytes(ROW_BYTES - 40)


def check(weights: "BinaryIO", model: str) -> None:
    """Weights made for anything else would raise no error of their own, and only play badly."""
    if weights.read(ROW_BYTES) != header(model):
        raise ValueError(f"{model}.bin does not fit this expert: reinstall or retrain it")
    if weights.seek(0, 2) != ROWS * ROW_BYTES:
        raise ValueError(f"{model}.bin has the wrong length: reinstall or retrain it")
