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
    from collections.abc import Callable, Sequence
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
_TERMS = 6  # and in one sum of products
_PAIR = 0x10001  # times a number, is that number for both units of a pair
_BIAS_BIT = 13  # a unit's sum starts with only this set, and keeps it unless it falls below zero
_BIAS = 1 << _BIAS_BIT

_FIRST_ROW = 1  # the layers follow as: cards, table, pool, feedback, uses


def scores(
    weights: "Any",
    layout: "Layout",
    cards: list[bytes],
    table: bytes,
    options: "Sequence[Option]",
    pause: "Callable[[], None]" = lambda: None,
) -> list[int]:
    """Return each option's score, calling `pause` between the steps.

    The larger blocks are made first, while the heap has gaps for them. The loops make few objects,
    since each takes a search of the heap.
    """
    summary, pooled = [0] * WIDTH, array("I", bytes(ROW_BYTES))
    feedback = [-_BIAS << SCALE_BITS] * WIDTH  # which will take the bias off each card's units
    biases = bytes((0, _BIAS >> 8)) * WIDTH
    blank, spare = array("I", biases), array("I", biases)
    hidden = [spare] * len(cards)  # only a card with an option needs its units kept
    for card, _, _, _ in options:
        if hidden[card] is spare:
            hidden[card] = array("I", biases)
    buffers = [array("I", biases) for _ in range(_AT_ONCE)]
    table_layer = _FIRST_ROW + sum(layout[0])
    pool_layer = table_layer + sum(layout[1])
    for sums, features in zip(hidden, cards):
        pause()
        sums[:] = blank
        _add_rows(sums, weights, buffers, _FIRST_ROW, features, layout[0])
        for pair in range(WIDTH // 2):
            signs = sums[pair] & _BIAS * _PAIR
            if signs:
                pooled[pair] += sums[pair] & signs - (signs >> _BIAS_BIT)  # what is above a bias
    own = blank  # the table's units
    _add_rows(own, weights, buffers, table_layer, table, layout[1])
    buffers.clear()
    buffers += [array("H", biases) for _ in range(_TERMS)]
    own, pooled = _unpaired(own), _unpaired(pooled)
    for unit in range(WIDTH):
        pooled[unit] >>= POOL_BITS
        summary[unit] = own[unit] - _BIAS << SCALE_BITS
    pause()
    _add_layer(summary, weights, buffers, pool_layer, pooled)
    pause()
    _add_layer(feedback, weights, buffers, pool_layer + WIDTH, summary)
    results, row = [], buffers[0]
    for card, use, _, _ in options:
        pause()
        weights.seek((pool_layer + 2 * WIDTH + use) * ROW_BYTES)
        weights.readinto(row)
        results.append(_score(hidden[card], feedback, row))
    hidden.clear()  # a stale pointer on the firmware's stack may keep these lists
    buffers.clear()
    return results


def _score(pairs: "array[int]", feedback: list[int], row: "array[int]") -> int:
    """Return the sum of a card's units, each with its feedback, weighed by a use's row."""
    score = unit = 0
    for pair in pairs:
        low, high = (pair & 0xFFFF) + feedback[unit], (pair >> 16) + feedback[unit + 1]
        if low > 0:
            score += low * (row[unit] - ZERO)
        if high > 0:
            score += high * (row[unit + 1] - ZERO)
        unit += 2
    return score


def _unpaired(pairs: "array[int]") -> "array[int]":
    return array("H", bytes(pairs))


def _add_rows(
    sums: "array[int]",
    weights: "Any",
    buffers: "Buffers",
    first: int,
    features: bytes,
    top_levels: tuple[int, ...],
) -> None:
    """Add each feature's row to the sums. From `first` on, each level above 0 has a row."""
    place = count = 0
    for reached in features:
        top = top_levels[place]
        if reached:
            if count == _AT_ONCE:
                _add_pairs(sums, buffers)
                count = 0
            weights.seek((first + (reached if reached < top else top) - 1) * ROW_BYTES)
            weights.readinto(buffers[count])
            count += 1
        first += top
        place += 1  # noqa: SIM113
    _add_pairs(sums, buffers[:count])


def _add_pairs(sums: "array[int]", rows: "Buffers") -> None:
    zeros = len(rows) * ZERO * _PAIR
    for pair in range(WIDTH // 2):
        total = sums[pair] - zeros
        for row in rows:
            total += row[pair]
        sums[pair] = total


def _add_layer(
    outputs: list[int], weights: "Any", buffers: "Buffers", layer: int, inputs: "Sequence[int]"
) -> None:
    """Add a layer's weighted inputs to the outputs, and scale them down. Negative inputs are 0."""
    values, count, zeros = [0] * _TERMS, 0, 0
    a, b, c, d, e, f = buffers
    for row in range(WIDTH):
        if inputs[row] > 0:
            weights.seek((layer + row) * ROW_BYTES)
            weights.readinto(buffers[count])
            values[count] = inputs[row]
            count += 1
        if count == _TERMS or (count and row == WIDTH - 1):
            u, v, w, x, y, z = values
            for n in range(WIDTH):  # written out, because a loop of terms takes twice as long
                outputs[n] += u * a[n] + v * b[n] + w * c[n] + x * d[n] + y * e[n] + z * f[n]
            zeros += ZERO * sum(values)
            values, count = [0] * _TERMS, 0
    for unit in range(WIDTH):
        outputs[unit] = outputs[unit] - zeros >> SCALE_BITS
