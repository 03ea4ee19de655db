"""The expert's network, in integers only.

One small layer, shared by all kinds of card, turns each kind's features into WIDTH numbers.
Their sum and the table's features give a summary of the position, which is fed back to every
kind. An option's score is its card's numbers weighed by its use.

A weight is a byte: its value times 2 ** SCALE_BITS, plus ZERO. Weights come in rows of WIDTH.
"""

from engine.bots.features import CARD_LEVELS, TABLE_LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.bots.options import Option

    Weights = tuple[bytes, bytes, bytes, bytes, bytes]  # card, table, pool, feedback, use

WIDTH = 32
SCALE_BITS = 6
POOL_BITS = 2  # the sum over 14 kinds is scaled down to the size of the other inputs
ZERO = 128


def scores(
    weights: "Weights", cards: list[bytes], table: bytes, options: "Sequence[Option]"
) -> list[int]:
    """The loops here allocate next to nothing: on the badge that costs more than arithmetic."""
    card_weights, table_weights, pool_weights, feedback_weights, use_weights = weights
    pooled = [0] * WIDTH
    hidden = []
    for features in cards:
        numbers = _sum_of_rows(card_weights, features, CARD_LEVELS)
        hidden.append(numbers)
        for unit in range(WIDTH):
            if numbers[unit] > 0:
                pooled[unit] += numbers[unit]
    summary = _sum_of_rows(table_weights, table, TABLE_LEVELS)
    _add_layer(summary, pool_weights, [total >> POOL_BITS for total in pooled])
    feedback = [0] * WIDTH
    _add_layer(feedback, feedback_weights, summary)
    results = []
    for card, use, _, _ in options:
        numbers, at, score = hidden[card], use * WIDTH, 0
        for unit in range(WIDTH):
            active = numbers[unit] + feedback[unit]
            if active > 0:
                score += active * (use_weights[at + unit] - ZERO)
        results.append(score)
    return results


def _sum_of_rows(weights: bytes, features: bytes, top_levels: tuple[int, ...]) -> list[int]:
    """Each feature above level 0 picks one row."""
    starts = []
    row = -1
    for place in range(len(features)):
        feature, top = features[place], top_levels[place]
        if feature:
            starts.append((row + (feature if feature < top else top)) * WIDTH)
        row += top
    numbers = [0] * WIDTH
    offset = -ZERO * len(starts)
    for unit in range(WIDTH):
        total = offset
        for start in starts:
            total += weights[start + unit]
        numbers[unit] = total
    return numbers


def _add_layer(outputs: list[int], weights: bytes, inputs: list[int]) -> None:
    """Inputs below zero count as zero."""
    active = [(row * WIDTH, inputs[row]) for row in range(WIDTH) if inputs[row] > 0]
    offset = -ZERO * sum(value for _, value in active)
    for unit in range(WIDTH):
        total = offset
        for start, value in active:
            total += value * weights[start + unit]
        outputs[unit] += total >> SCALE_BITS
