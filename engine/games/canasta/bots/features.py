"""What the expert's network is told: small counts about each kind of card and about the table.

Each feature is a level from 0 to its entry in CARD_LEVELS or TABLE_LEVELS. The weights are
trained on these exact definitions, so any change here needs new weights.
"""

from engine.cards import HOLDABLE, JOKER, TWO
from engine.games.canasta.bots.counting import feeding_chances, unseen_cards
from engine.games.canasta.melds import CANASTA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

# The top level of each feature, as `card_features` and `table_features` list them.
CARD_LEVELS = (6, 6, 6, 3, 5, 2, 5, 7, 7, 3, 2, 2, 1, 2, 2, 2)
TABLE_LEVELS = (10, 1, 2, 8, 8, 7, 6, 5, 3, 3, 2, 2, 3, 1, 1, 1, 1, 6, 2, 2, 3, 2, 1)

CARD_CLASS = (1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 5, 6)  # black three, 4-7, 8-K, ace, two, joker

# A measure's level is the number of these steps that it has reached.
CHANCE_STEPS = (1, 16, 40, 72, 116, 170, 256)


def level(measure: int, steps: tuple[int, ...]) -> int:
    reached = 0
    for step in steps:
        if measure < step:
            break
        reached += 1
    return reached


def card_features(view: "View") -> list[bytes]:
    """The features of each holdable kind. Counts may exceed their top level."""
    table, rules = view.table, view.rules
    following = rules.seat_after(view.seat)
    ours, theirs = view.melds, table.melds_of(following)
    unseen = unseen_cards(view)
    chances = feeding_chances(view, unseen)
    partners, rivals = _known_to_others(view, following)
    thrown_before_us = table.discarded[view.seat - 1]
    features = []
    for card in HOLDABLE:
        our_meld = our_wilds = their_meld = their_wilds = 0
        if card < TWO:
            our_meld = max(0, min(ours.size[card], CANASTA) - 2) + ours.is_natural_canasta(card)
            our_wilds = ours.wilds[card]
            their_meld = max(0, theirs.size[card] - 2)
            their_wilds = (theirs.wilds[card] + 1) // 2
        counts = (
            CARD_CLASS[card],
            view.hand[card],
            our_meld,
            our_wilds,
            their_meld,
            their_wilds,
            table.pile_seen[card],
            unseen[card],
            level(chances[card], CHANCE_STEPS),
            table.picked_up[following][card],
            table.discarded[following][card],
            table.passed_over[following][card],
            card == table.top,
            partners[card],
            rivals[card],
            thrown_before_us[card],
        )
        features.append(bytes(counts))
    return features


def _known_to_others(view: "View", following: int) -> tuple[list[int], list[int]]:
    """The cards picked up by partners, and by rivals other than the next player."""
    partners = rivals = [0] * (JOKER + 1)
    for seat, known in enumerate(view.table.picked_up):
        if seat in (view.seat, following) or not any(known):
            continue
        if view.rules.side_of(seat) == view.side:
            partners = [count + more for count, more in zip(partners, known)]
        else:
            rivals = [count + more for count, more in zip(rivals, known)]
    return partners, rivals
