"""Trained weights to and from the bytes that `engine/games/canasta/bots/network.py` reads."""

import io

import numpy as np

from engine.games.canasta.bots.header import check, header
from engine.games.canasta.bots.network import ROW_BYTES, SCALE_BITS, ZERO
from tools.fast.state import Array
from tools.training.model import ACTOR

LARGEST_WEIGHT = (ZERO - 1) / 2**SCALE_BITS


def from_bytes(weights: bytes, model: str) -> Array:
    check(io.BytesIO(weights), model)
    values = np.frombuffer(weights, "<u2", offset=ROW_BYTES).astype(np.float32)
    network: Array = ((values - ZERO) / 2**SCALE_BITS).view(ACTOR)
    return network


def as_bytes(actor: Array, model: str) -> bytes:
    weights = np.rint(actor.view(np.float32) * 2**SCALE_BITS) + ZERO
    return header(model) + bytes(weights.astype("<u2"))
