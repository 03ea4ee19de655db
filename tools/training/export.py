"""Rounds trained weights to the bytes that `engine/games/canasta/bots/network.py` reads."""

import numpy as np

from engine.games.canasta.bots.header import header
from engine.games.canasta.bots.network import SCALE_BITS, ZERO
from tools.fast.state import Array

LARGEST_WEIGHT = (ZERO - 1) / 2**SCALE_BITS


def as_bytes(actor: Array, model: str) -> bytes:
    weights = np.rint(actor.view(np.float32) * 2**SCALE_BITS) + ZERO
    return header(model) + bytes(weights.astype(np.uint8))
