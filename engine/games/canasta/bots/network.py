"""The expert's network, in integers only.

One small layer, shared by all kinds of card, turns each kind's features into WIDTH numbers.
Their sum and the table's features give a summary of the position, which is fed back to every
kind. An option's score is its card's numbers weighed by its use.

A weight is its value times 2 ** SCALE_BITS, plus ZERO. That fits a byte, but the file gives it two,
so that one addition can sum two weights. They come in rows of WIDTH, which are read as they are
needed: flash is quick, and the heap is crowded. The first row is a header.
"""

from array import array

from engine.games.canasta.bots.features import CARD_LEVELS, TABLE_LEVELS
from engine.games.canasta.bots.options import USES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.games.canasta.bots.options import Option

    Buffers = list[array[int]]

WIDTH = 48
SCALE_BITS = 6
POOL_BITS = 2  # the sum over 14 kinds is scaled down to the size of the other inputs
ZERO = 128
ROW_BYTES = 2 * WIDTH
_AT_ONCE = 8  # rows in the heap

# The first row of each layer.
_CARD = 1
_TABLE = _CARD + sum(CARD_LEVELS)
_POOL = _TABLE + sum(TABLE_LEVELS)
_FEEDBACK = _POOL + WIDTH
_USE = _FEEDBACK + WIDTH
ROWS = _USE + USES


def scores(
    weights: "Any", cards: list[bytes], table: bytes, options: "Sequence[Option]"
) -> list[int]:
    """The larger blocks come first: later the heap may have only small gaps."""
    pooled, summary, feedback, blank = [0] * WIDTH, [0] * WIDTH, [0] * WIDTH, bytes(ROW_BYTES)
    hidden = [array("I", blank) for _ in range(len(cards) + 1)]  # the last is the table's
    buffers = [array("I", blank) for _ in range(_AT_ONCE)]
    offsets = []
    for sums, features in zip(hidden, cards):
        offset = _add_rows(sums, weights, buffers, _CARD, _rows_of(features, CARD_LEVELS))
        offsets.append(offset)
        unit = 0
        for pair in sums:
            if pair & 0xFFFF > offset:
                pooled[unit] += (pair & 0xFFFF) - offset
            if pair >> 16 > offset:
                pooled[unit + 1] += (pair >> 16) - offset
            unit += 2
    offset = _add_rows(hidden[-1], weights, buffers, _TABLE, _rows_of(table, TABLE_LEVELS))
    for place in range(_AT_ONCE):
        buffers[place] = array("H", blank)
    own = _unpaired(hidden[-1])
    for unit in range(WIDTH):
        pooled[unit] >>= POOL_BITS
        summary[unit] = own[unit] - offset << SCALE_BITS
    _add_layer(summary, weights, buffers, _POOL, pooled)
    _add_layer(feedback, weights, buffers, _FEEDBACK, summary)
    results = []
    for card, use, _, _ in options:
        own, row = _unpaired(hidden[card]), _read(weights, buffers, _USE, bytes((use,)))[0]
        offset, score = offsets[card], 0
        for unit in range(WIDTH):
            active = own[unit] + feedback[unit]
            if active > offset:
                score += (active - offset) * (row[unit] - ZERO)
        results.append(score)
    hidden.clear()  # a stale pointer on the firmware's stack may keep these lists
    buffers.clear()
    return results


def _unpaired(pairs: "array[int]") -> "array[int]":
    return array("H", bytes(pairs))


def _rows_of(features: bytes, top_levels: tuple[int, ...]) -> bytes:
    """Each feature has a row for each of its levels above 0. They count from the layer's first."""
    rows, first = bytearray(), 0
    for place in range(len(features)):
        level, top = features[place], top_levels[place]
        if level:
            rows.append(first + (level if level < top else top) - 1)
        first += top
    return bytes(rows)


def _read(weights: "Any", buffers: "Buffers", layer: int, rows: bytes) -> "Buffers":
    for place in range(len(rows)):
        weights.seek((layer + rows[place]) * ROW_BYTES)
        weights.readinto(buffers[place])
    return buffers[: len(rows)]


def _add_rows(sums: "array[int]", weights: "Any", pairs: "Buffers", layer: int, rows: bytes) -> int:
    """Two units at a time. Returns what the rows' ZEROs have added to each."""
    for first in range(0, len(rows), _AT_ONCE):
        batch = _read(weights, pairs, layer, rows[first : first + _AT_ONCE])
        for pair in range(WIDTH // 2):
            total = sums[pair]
            for row in batch:
                total += row[pair]
            sums[pair] = total
    return ZERO * len(rows)


def _add_layer(
    outputs: list[int], weights: "Any", singles: "Buffers", layer: int, inputs: list[int]
) -> None:
    """Then scale the outputs down. Inputs below zero count as zero."""
    rows, offset = bytes(unit for unit in range(WIDTH) if inputs[unit] > 0), 0
    for first in range(0, len(rows), _AT_ONCE):
        values = [inputs[row] for row in rows[first : first + _AT_ONCE]]
        batch = list(zip(values, _read(weights, singles, layer, rows[first : first + _AT_ONCE])))
        offset += ZERO * sum(values)
        for unit in range(WIDTH):
            total = outputs[unit]
            for value, row in batch:
                total += value * row[unit]
            outputs[unit] = total
    for unit in range(WIDTH):
        outputs[unit] = outputs[unit] - offset >> SCALE_BITS
