"""The expert's network, in integers only.

One small layer, shared by all kinds of card, turns each kind's features into WIDTH numbers.
Their sum and the table's features give a summary of the position, which is fed back to every
kind. An option's score is its card's numbers weighed by its use.

A weight is a byte: its value times 2 ** SCALE_BITS, plus ZERO. Weights come in rows of WIDTH,
which are read from their file as they are needed: flash is quick, and the heap is crowded.
The file's first row is a header that says what the weights fit.
"""

from array import array

from engine.games.canasta.bots.features import CARD_LEVELS, TABLE_LEVELS
from engine.games.canasta.bots.options import USES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import BinaryIO

    from engine.games.canasta.bots.options import Option

WIDTH = 48
SCALE_BITS = 6
POOL_BITS = 2  # the sum over 14 kinds is scaled down to the size of the other inputs
ZERO = 128

# The first row of each layer.
_CARD = 1
_TABLE = _CARD + sum(CARD_LEVELS)
_POOL = _TABLE + sum(TABLE_LEVELS)
_FEEDBACK = _POOL + WIDTH
_USE = _FEEDBACK + WIDTH
ROWS = _USE + USES


def scores(
    weights: "BinaryIO", cards: list[bytes], table: bytes, options: "Sequence[Option]"
) -> list[int]:
    """The inner loops allocate nothing: on the badge that costs more than the arithmetic."""
    pooled = [0] * WIDTH
    hidden = []
    for features in cards:
        numbers = _sum_of_rows(weights, _CARD, features, CARD_LEVELS)
        hidden.append(array("h", numbers))  # half the heap of a list
        for unit in range(WIDTH):
            if numbers[unit] > 0:
                pooled[unit] += numbers[unit]
    summary = _sum_of_rows(weights, _TABLE, table, TABLE_LEVELS)
    _add_layer(summary, weights, _POOL, [total >> POOL_BITS for total in pooled])
    feedback = [0] * WIDTH
    _add_layer(feedback, weights, _FEEDBACK, summary)
    results = []
    for card, use, _, _ in options:
        own, row, score = hidden[card], _row(weights, _USE + use), 0
        for unit in range(WIDTH):
            active = own[unit] + feedback[unit]
            if active > 0:
                score += active * (row[unit] - ZERO)
        results.append(score)
    return results


def _row(weights: "BinaryIO", number: int) -> bytes:
    weights.seek(number * WIDTH)
    return weights.read(WIDTH)


def _sum_of_rows(
    weights: "BinaryIO", first: int, features: bytes, top_levels: tuple[int, ...]
) -> list[int]:
    """Each feature has a row for each of its levels above 0."""
    rows = []
    for place in range(len(features)):
        if features[place]:
            rows.append(_row(weights, first + min(features[place], top_levels[place]) - 1))
        first += top_levels[place]
    numbers = [-ZERO * len(rows)] * WIDTH
    for unit in range(WIDTH):
        total = numbers[unit]
        for row in rows:
            total += row[unit]
        numbers[unit] = total
    return numbers


def _add_layer(outputs: list[int], weights: "BinaryIO", first: int, inputs: list[int]) -> None:
    """Inputs below zero count as zero."""
    active = [(inputs[n], _row(weights, first + n)) for n in range(WIDTH) if inputs[n] > 0]
    offset = -ZERO * sum(value for value, _ in active)
    for unit in range(WIDTH):
        total = offset
        for value, row in active:
            total += value * row[unit]
        outputs[unit] += total >> SCALE_BITS
