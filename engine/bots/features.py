"""The network inputs that Hand and Foot and Modern share.

Each feature is a level from 0 to its entry in CARD_LEVELS or TABLE_LEVELS. The weights are
trained on these exact definitions, so any change here needs new weights.
"""

from engine.bots.options import GO_OUT
from engine.bots.steps import level
from engine.cards import BLACK_THREE, FOUR, HOLDABLE, JOKER, KINDS, RED_THREE, TWO, WILDS
from engine.melds import CANASTA
from engine.moves import DRAWING, TOOK
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.bots.options import BaseOptions
    from engine.table import Table
    from engine.view import BaseView

CARD_LEVELS = (7, 7, 5, 3, 8, 5, 5, 8, 7, 3, 2, 1, 2, 2, 2, 2, 5, 5, 5)
TABLE_LEVELS = (10, 2, 9, 10, 8, 6, 6, 7, 8, 7, 7, 7, 3, 1, 8, 8)

# A measure's level is the number of these steps that it has reached.
_CLASSES = (1, 2, 2, 2, 3, 4, 4, 4, 4, 4, 4, 5, 6, 7)  # three, 4-6, 7, 8-K, ace, two, joker
_SIXTEENTHS = (1, 3, 6, 10, 15, 22, 32)
_AGES = (1, 2, 3, 5, 9)
_PILES = (1, 2, 3, 4, 5, 7, 9, 13, 18, 25)
_ROUNDS = (1, 2, 3, 4, 5, 7, 9, 13, 18)
_HANDS = (2, 3, 4, 5, 6, 8, 10, 13, 17, 23)
_NEXT_HANDS = (2, 3, 4, 6, 8, 11, 15, 21)
_OTHER_HANDS = (1, 3, 5, 8, 12, 17)
_HIDDEN = (1, 2, 4, 6, 8, 10, 13)
_LEADS = (-4000, -2000, -900, -250, 250, 900, 2000, 4000)
TABLES = (
    _CLASSES,
    _SIXTEENTHS,
    _AGES,
    _PILES,
    _ROUNDS,
    _HANDS,
    _NEXT_HANDS,
    _OTHER_HANDS,
    _HIDDEN,
    _LEADS,
)


def card_features(
    view: "BaseView", unseen: list[int], own_features: "Callable[[int], tuple[int, ...]]"
) -> list[bytes]:
    """Return the features of each holdable kind of card, followed by its `own_features`.

    Twos and jokers both get the features of the wild meld.
    """
    table, rules, seat = view.table, view.rules, view.seat
    next_seat, partners, picked_up = (
        rules.seat_after(seat),
        rules.partners_of(seat),
        table.picked_up,
    )
    theirs, nothing = table.melds_of(next_seat), bytearray(KINDS)
    partners_took = picked_up[partners[0]] if partners else nothing
    rivals_took = picked_up[seat - 1] if rules.players > 2 else nothing
    discarded = [nothing] * rules.players if view.forgets else table.discarded
    share = 256 * (table.hand_sizes[next_seat] - sum(picked_up[next_seat])) // max(1, sum(unseen))
    features = []
    for card in HOLDABLE:
        counts = _own_counts(view, card)
        held = counts[1]
        counts += (
            max(0, min(theirs.size[min(card, WILDS)], CANASTA) - 2),
            view.pile[card],
            (2 * unseen[card] + rules.packs - 1) // rules.packs,
            level(unseen[card] * share >> 4, _SIXTEENTHS) if held else 0,
            picked_up[next_seat][card],
            discarded[next_seat][card],
            card == table.top,
            partners_took[card],
            rivals_took[card],
            discarded[seat - 1][card],
            picked_up[seat][card],
        )
        counts += _ages(table, next_seat, card) if held and not view.forgets else (0, 0, 0)
        features.append(bytes(counts) + bytes(own_features(card)))
    return features


def _own_counts(view: "BaseView", card: int) -> list[int]:
    """Return the card's class, how many are held, and what the side's meld of it has and can be."""
    ours, rank, held = view.melds, min(card, WILDS), view.hand[card]
    if card >= TWO:
        reach = ours.size[WILDS] + view.wilds_held()
    else:
        held += view.hand[RED_THREE] * (card == BLACK_THREE)
        reach = ours.size[card] - ours.wilds[card] + held
    wilds = ours.wilds[rank] * (card < TWO)
    return [_CLASSES[card], held, max(0, ours.size[rank] - 2), wilds, max(0, reach - 1)]


def _ages(table: "Table", seat: int, card: int) -> list[int]:
    """Return how long ago the seat passed over the card, refused it and threw it."""
    ages = []
    for when in (table.passed_at, table.refused_at, table.thrown_at):
        age = table.age(when, seat, card)
        ages.append(age and level(age, _AGES))
    return ages


def table_features(options: "BaseOptions") -> tuple[bytes, list[int]]:
    """Return the table's features and the counts of unseen cards."""
    view = options.view
    table, rules, hand = view.table, view.rules, view.hand
    next_seat, partners = rules.seat_after(view.seat), rules.partners_of(view.seat)
    sizes, naturals, unseen = table.hand_sizes, list(hand[FOUR:TWO]), unseen_cards(view)
    scores = [sum(melds.score_items()) for melds in table.melds]
    totals = [score + total for score, total in zip(scores, table.totals)]
    counts = [
        level(table.pile_size, _PILES),
        2 if view.phase == TOOK else view.phase == DRAWING,
        level(table.stock_size // (rules.players * rules.draw), _ROUNDS),
        level(view.hand_size, _HANDS),
        level(sizes[next_seat], _NEXT_HANDS),
        level(sizes[partners[0]], _OTHER_HANDS) if partners else 0,
        level(sizes[view.seat - 1], _OTHER_HANDS) if rules.players > 2 else 0,
        level(sizes[next_seat] - sum(table.picked_up[next_seat]), _HIDDEN),
        view.wilds_held(),
        naturals.count(2),
        naturals.count(1),
        (unseen[TWO] + unseen[JOKER]) * 4 // (3 * rules.packs),
        rules.players // 2 - (rules.players == 2),
        GO_OUT in options.plans,
        level(scores.pop(view.side) - max(scores), _LEADS),
        level(totals.pop(view.side) - max(totals), _LEADS),
    ]
    return bytes(counts), unseen
