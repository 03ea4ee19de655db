"""The expert's network, in integers only.

One small layer, shared by all kinds of card, turns each kind's features into WIDTH numbers.
Their sum and the table's features give a summary of the position, which is fed back to every
kind. An option's score is its card's numbers weighed by its use.

A weight is its value times 2 ** SCALE_BITS, plus ZERO. That fits a byte, but the file gives it two,
so that one addition can sum two weights. They come in rows of WIDTH, which are read as they are
needed: flash is quick, and the heap is crowded. The first row is a header.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.bots.options import Option

    Buffers = list[array[int]]
    # The top level of each feature of a card and of the table; how many uses a card has; and the
    # other tables by which features are counted.
    Layout = tuple[tuple[int, ...], tuple[int, ...], int, tuple[tuple[int, ...], ...]]

WIDTH = 48
SCALE_BITS = 6
POOL_BITS = 2  # the sum over 14 kinds is scaled down to the size of the other inputs
ZERO = 128
ROW_BYTES = 2 * WIDTH
_AT_ONCE = 8  # rows in the heap

_FIRST_ROW = 1  # the layers follow as: cards, table, pool, feedback, uses


def level(measure: int, steps: tuple[int, ...]) -> int:
    """The number of these steps that the measure has reached."""
    reached = 0
    for step in steps:
        if measure < step:
            break
        reached += 1
    return reached


def scores(
    weights: "Any", layout: "Layout", cards: list[bytes], table: bytes, options: "Sequence[Option]"
) -> list[int]:
    """The larger blocks come first: later the heap may have only small gaps."""
    pooled, summary, feedback, blank = [0] * WIDTH, [0] * WIDTH, [0] * WIDTH, bytes(ROW_BYTES)
    hidden = [array("I", blank) for _ in range(len(cards) + 1)]  # the last is the table's
    buffers = [array("I", blank) for _ in range(_AT_ONCE)]
    offsets = []
    table_layer = _FIRST_ROW + sum(layout[0])
    pool_layer = table_layer + sum(layout[1])
    for sums, features in zip(hidden, cards):
        offset = _add_rows(sums, weights, buffers, _FIRST_ROW, _rows_of(features, layout[0]))
        offsets.append(offset)
        unit = 0
        for pair in sums:
            if pair & 0xFFFF > offset:
                pooled[unit] += (pair & 0xFFFF) - offset
            if pair >> 16 > offset:
                pooled[unit + 1] += (pair >> 16) - offset
            unit += 2
    offset = _add_rows(hidden[-1], weights, buffers, table_layer, _rows_of(table, layout[1]))
    for place in range(_AT_ONCE):
        buffers[place] = array("H", blank)
    own = _unpaired(hidden[-1])
    for unit in range(WIDTH):
        pooled[unit] >>= POOL_BITS
        summary[unit] = own[unit] - offset << SCALE_BITS
    _add_layer(summary, weights, buffers, pool_layer, pooled)
    _add_layer(feedback, weights, buffers, pool_layer + WIDTH, summary)
    results = []
    for card, use, _, _ in options:
        row = _read(weights, buffers, pool_layer + 2 * WIDTH, bytes((use,)))[0]
        own, offset, score = _unpaired(hidden[card]), offsets[card], 0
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
        reached, top = features[place], top_levels[place]
        if reached:
            rows.append(first + (reached if reached < top else top) - 1)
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
