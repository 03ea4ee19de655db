"""`bots/network.py` in numpy, with the same integers. It spares the desktop most of the time."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, BinaryIO

import numpy as np

from engine.games.canasta.bots.features import CARD_LEVELS, TABLE_LEVELS
from engine.games.canasta.bots.network import POOL_BITS, SCALE_BITS, WIDTH, ZERO
from engine.loader import load

Array = np.ndarray[Any, Any]

_TOPS = np.array(CARD_LEVELS), np.array(TABLE_LEVELS)
_FIRSTS = tuple(np.cumsum(tops) - tops for tops in _TOPS)


def hasten_the_expert() -> None:
    load("engine.games.canasta.bots.expert").scores = scores


def scores(
    weights: BinaryIO, cards: list[bytes], table: bytes, options: Sequence[tuple[int, ...]]
) -> list[int]:
    weights.seek(0)
    card_rows, table_rows, pool, feedback, uses = _layers(weights.read())
    hidden = _sums(card_rows, b"".join(cards), 0)
    pooled = np.maximum(hidden, 0).sum(axis=0) >> POOL_BITS
    summary = _sums(table_rows, table, 1)[0] + (pooled @ pool >> SCALE_BITS)
    active = np.maximum(hidden + (np.maximum(summary, 0) @ feedback >> SCALE_BITS), 0)
    every = (active @ uses.T).tolist()
    return [every[card][use] for card, use, _, _ in options]


@lru_cache(maxsize=4)
def _layers(file: bytes) -> list[Array]:
    """The first two begin with a row of zeros, for the level 0."""
    rows = np.frombuffer(file, "<u2").astype(np.int64).reshape(-1, WIDTH)[1:] - ZERO
    card, table, *rest = np.split(rows, np.cumsum((*map(sum, _TOPS), WIDTH, WIDTH)))
    return [np.pad(card, ((1, 0), (0, 0))), np.pad(table, ((1, 0), (0, 0))), *rest]


def _sums(rows: Array, features: bytes, layer: int) -> Array:
    tops = _TOPS[layer]
    levels = np.minimum(np.frombuffer(features, np.uint8).reshape(-1, len(tops)), tops)
    sums: Array = rows[(_FIRSTS[layer] + levels) * (levels > 0)].sum(axis=1)
    return sums
