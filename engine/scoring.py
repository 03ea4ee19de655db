"""What a hand is worth to a side, item by item."""

from engine.cards import NATURALS, points_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.deal import Deal
    from engine.melds import Melds
    from engine.rules import Rules

NATURAL_CANASTA = 500
MIXED_CANASTA = 300
GOING_OUT = 100
GOING_OUT_CONCEALED = 200
RED_THREE_BONUS = 100

ITEMS = ("Melded", "Natural", "Mixed", "Red 3s", "Went out", "In hand")


def table_items(rules: "Rules", melds: "Melds") -> list[int]:
    """The first four ITEMS, which lie open on the table."""
    natural = 0
    for rank in NATURALS:
        natural += melds.is_natural_canasta(rank)
    red_threes = melds.red_threes * RED_THREE_BONUS
    doubled = melds.red_threes >= (4 if rules.packs == 2 else 5)
    if doubled and (melds.opened or rules.double_penalty):
        red_threes *= 2
    return [
        melds.points(),
        natural * NATURAL_CANASTA,
        (melds.canastas - natural) * MIXED_CANASTA,
        red_threes if melds.opened else -red_threes,
    ]


def itemised_score(deal: "Deal", side: int) -> list[int]:
    """The points for each of ITEMS."""
    table, rules = deal.table, deal.table.rules
    items = table_items(rules, table.melds[side])
    if table.went_out is not None and table.went_out % rules.sides == side:
        items.append(GOING_OUT_CONCEALED if table.concealed else GOING_OUT)
    else:
        items.append(0)
    seats = range(side, rules.players, rules.sides)
    items.append(-sum(points_of(deal.hands[seat]) for seat in seats))
    return items


def hand_scores(deal: "Deal") -> list[int]:
    return [sum(itemised_score(deal, side)) for side in range(deal.table.rules.sides)]


def totals_of(history: "Sequence[int]", sides: int) -> list[int]:
    """`history` has each hand's scores, side by side."""
    totals = [0] * sides
    for place, score in enumerate(history):
        totals[place % sides] += score
    return totals


def winner_of(rules: "Rules", totals: list[int]) -> int | None:
    """The side that has won with these totals, or None if another hand is due."""
    highest = max(totals)
    if highest < rules.target or totals.count(highest) > 1:
        return None
    return totals.index(highest)
