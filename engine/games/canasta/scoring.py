"""What a hand is worth to a side, item by item."""

from engine.cards import NATURALS, points_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.melds import Melds
    from engine.games.canasta.rules import Rules
    from engine.games.canasta.table import Table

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


def itemised_score(table: "Table", hands: list[bytearray], side: int) -> list[int]:
    """The points for each of ITEMS."""
    rules = table.rules
    items = table_items(rules, table.melds[side])
    if table.went_out is not None and rules.side_of(table.went_out) == side:
        items.append(GOING_OUT_CONCEALED if table.concealed else GOING_OUT)
    else:
        items.append(0)
    items.append(-sum(points_of(hands[seat]) for seat in rules.seats_of(side)))
    return items
