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
    features, hand, ours = [], view.hand, view.melds
    for card in HOLDABLE:
        rank, held = min(card, WILDS), hand[card] + hand[RED_THREE] * (card == BLACK_THREE)
        reach = ours.size[rank] + (view.wilds_held() if card >= TWO else held - ours.wilds[card])
        is_recalled = held and not view.forgets
        counts = (  # made in one piece, since each object takes a search of the heap
            _CLASSES[card],
            held,
            max(0, ours.size[rank] - 2),
            ours.wilds[rank] * (card < TWO),
            max(0, reach - 1),
            max(0, min(theirs.size[rank], CANASTA) - 2),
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
            is_recalled and level(table.age(table.passed_at, next_seat, card), _AGES),
            is_recalled and level(table.age(table.refused_at, next_seat, card), _AGES),
            is_recalled and level(table.age(table.thrown_at, next_seat, card), _AGES),
        )
        features.append(bytes(counts) + bytes(own_features(card)))
    return features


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
