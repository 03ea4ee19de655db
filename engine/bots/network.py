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
    card_weights, table_weights, pool_weights, feedback_weights, use_weights = weights
    hidden = [_sum_of_rows(card_weights, features, CARD_LEVELS) for features in cards]
    pooled = [sum([x for x in column if x > 0]) >> POOL_BITS for column in zip(*hidden)]
    summary = [
        max(0, direct + from_cards)
        for direct, from_cards in zip(
            _sum_of_rows(table_weights, table, TABLE_LEVELS), _layer(pool_weights, pooled)
        )
    ]
    feedback = _layer(feedback_weights, summary)
    results = []
    for card, use, _, _ in options:
        score = 0
        at = use * WIDTH
        for own, shared, weight in zip(hidden[card], feedback, use_weights[at : at + WIDTH]):
            if own + shared > 0:
                score += (own + shared) * (weight - ZERO)
        results.append(score)
    return results


def _sum_of_rows(weights: bytes, features: bytes, top_levels: tuple[int, ...]) -> list[int]:
    """Each feature above level 0 picks one row. `zip` and `sum` add them up in C."""
    view = memoryview(weights)
    rows = []
    first_row = -1
    for feature, top in zip(features, top_levels):
        if feature:
            at = (first_row + (feature if feature < top else top)) * WIDTH
            rows.append(view[at : at + WIDTH])
        first_row += top
    offset = ZERO * len(rows)
    return [sum(column) - offset for column in zip(*rows)]


def _layer(weights: bytes, inputs: list[int]) -> list[int]:
    view = memoryview(weights)
    outputs = [-ZERO * sum(inputs)] * WIDTH
    for row, value in enumerate(inputs):
        if value:
            at = row * WIDTH
            outputs = [x + value * weight for x, weight in zip(outputs, view[at : at + WIDTH])]
    return [x >> SCALE_BITS for x in outputs]
