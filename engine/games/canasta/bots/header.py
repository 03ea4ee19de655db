"""The first row of a weight file, which says what the weights fit."""

import struct
from binascii import crc32

from engine.games.canasta.bots import features
from engine.games.canasta.bots.network import POOL_BITS, ROWS, SCALE_BITS, WIDTH
from engine.games.canasta.bots.options import USES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

# Weight files name the layout that they were trained on, so every table of features.py is here.
_TABLES = (
    features.CARD_LEVELS,
    features.TABLE_LEVELS,
    features.CARD_CLASS,
    features.CHANCE_STEPS,
    features.PILE_STEPS,
    features.ROUND_STEPS,
    features.HAND_STEPS,
    features.NEXT_HAND_STEPS,
    features.PARTNER_STEPS,
    features.RIVAL_STEPS,
    features.MINIMUM_STEPS,
    features.PLAYER_STEPS,
    features.LEAD_STEPS,
    features.TO_GO_STEPS,
    features.PLAN_STEPS,
)
LAYOUT = crc32(repr(_TABLES).encode())


def header(model: str) -> bytes:
    """The first row of a file that fits this network. `model` is "alone" or "partners"."""
    return struct.pack(
        "<4s10s10s4BI",
        b"WGTS",
        b"canasta",
        model.encode(),
        WIDTH,
        USES,
        SCALE_BITS,
        POOL_BITS,
        LAYOUT,
    )


def check(weights: "BinaryIO", model: str) -> None:
    """Weights made for anything else would raise no error of their own, and only play badly."""
    if weights.read(WIDTH) != header(model):
        raise ValueError(f"{model}.bin does not fit this expert: reinstall or retrain it")
    if weights.seek(0, 2) != ROWS * WIDTH:
        raise ValueError(f"{model}.bin has the wrong length: reinstall or retrain it")
