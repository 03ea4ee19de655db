"""A faster `engine/bots/network.py` for the desktop, in numpy. It gives the same integers."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from engine.bots.network import POOL_BITS, SCALE_BITS, WIDTH, ZERO
from engine.loader import load

if TYPE_CHECKING:
    from engine.bots.network import Layout

Array = np.ndarray[Any, Any]


def use_numpy_network() -> None:
    """Make every expert in this process score its options with `scores` below."""
    load("engine.bots.expert").scores = scores


def scores(
    weights: BinaryIO,
    layout: "Layout",
    cards: list[bytes],
    table: bytes,
    options: Sequence[tuple[int, ...]],
    pause: object = None,  # there is no wait to fill
) -> list[int]:
    """Return the network's score for each option."""
    weights.seek(0)
    card_rows, table_rows, pool, feedback, uses = _layers(weights.read(), layout[:2])
    hidden = _sums(card_rows, b"".join(cards), layout[0])
    pooled = np.maximum(hidden, 0).sum(axis=0) >> POOL_BITS
    summary = _sums(table_rows, table, layout[1])[0] + (pooled @ pool >> SCALE_BITS)
    active = np.maximum(hidden + (np.maximum(summary, 0) @ feedback >> SCALE_BITS), 0)
    every = (active @ uses.T).tolist()
    return [every[card][use] for card, use, _, _ in options]


@lru_cache(maxsize=8)
def _layers(file: bytes, levels: tuple[tuple[int, ...], ...]) -> list[Array]:
    """Split a weight file into layers. The first two gain a row of zeros, for level 0."""
    rows = np.frombuffer(file, "<u2").astype(np.int64).reshape(-1, WIDTH)[1:] - ZERO
    card, table, *rest = np.split(rows, np.cumsum((*map(sum, levels), WIDTH, WIDTH)))
    return [np.pad(card, ((1, 0), (0, 0))), np.pad(table, ((1, 0), (0, 0))), *rest]


@cache
def _tops_and_firsts(top_levels: tuple[int, ...]) -> tuple[Array, Array]:
    return np.array(top_levels), np.cumsum(top_levels) - top_levels


def _sums(rows: Array, features: bytes, top_levels: tuple[int, ...]) -> Array:
    tops, firsts = _tops_and_firsts(top_levels)
    levels = np.minimum(np.frombuffer(features, np.uint8).reshape(-1, len(tops)), tops)
    sums: Array = rows[(firsts + levels) * (levels > 0)].sum(axis=1)
    return sums
