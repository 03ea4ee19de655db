"""The inputs of the expert's network: small counts about each kind of card and about the table.

Each feature is a level from 0 to its entry in CARD_LEVELS or TABLE_LEVELS. The weights are
trained on these exact definitions, so any change here needs new weights.
"""

from engine.bots.steps import level
from engine.cards import HOLDABLE, KINDS, TWO
from engine.games.canasta.bots.counting import feeding_chances
from engine.melds import CANASTA
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

# The top level of each feature, as `card_features` and `table_features` list them.
CARD_LEVELS = (6, 6, 6, 3, 5, 2, 5, 7, 7, 3, 2, 2, 1, 2, 2, 2, 6, 6, 6, 4, 3, 2, 2, 2, 5)
TABLE_LEVELS: tuple[int, ...] = (10, 1, 2, 8, 8, 7, 6, 5, 3, 3, 2, 2, 3, 1, 1, 1, 1, 6, 2, 2, 3, 2)
TABLE_LEVELS += (1, 7, 4, 5, 4, 1, 7, 3, 5)

CARD_CLASS = (1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 5, 6)  # black three, 4-7, 8-K, ace, two, joker

# A measure's level is the number of these steps that it has reached.
CHANCE_STEPS = (1, 16, 40, 72, 116, 170, 256)
AGE_STEPS = (1, 2, 3, 5, 7, 11)


def card_features(view: "View") -> list[bytes]:
    """Return the features of each holdable kind. A count may exceed its top level."""
    table, rules, seat = view.table, view.rules, view.seat
    next_seat = rules.seat_after(seat)
    ours, theirs = view.melds, table.melds_of(next_seat)
    third = table.melds_of(rules.seat_after(next_seat)) if rules.sides == 3 else None
    unseen = unseen_cards(view)
    chances = feeding_chances(view, unseen)
    partners = rules.partners_of(seat)
    rivals = [other for other in range(rules.players) if other not in partners + [seat, next_seat]]
    partners_took, rivals_took = _sum(table.picked_up, partners), _sum(table.picked_up, rivals)
    discarded, passed_over = table.discarded, table.passed_over
    times = (table.passed_at, table.refused_at, table.thrown_at, table.laid_at)
    if view.forgets:
        discarded = passed_over = [bytearray(KINDS)] * rules.players
    partners_threw = _sum(discarded, partners)
    features = []
    for card in HOLDABLE:
        our_meld = our_wilds = their_meld = their_wilds = third_meld = 0
        if card < TWO:
            our_meld = max(0, min(ours.size[card], CANASTA) - 2) + ours.is_natural_canasta(card)
            our_wilds = ours.wilds[card]
            their_meld = max(0, theirs.size[card] - 2)
            their_wilds = (theirs.wilds[card] + 1) // 2
            third_meld = max(0, third.size[card] - 2) if third else 0
        counts = [
            CARD_CLASS[card],
            view.hand[card],
            our_meld,
            our_wilds,
            their_meld,
            their_wilds,
            table.pile_seen[card],
            unseen[card],
            level(chances[card], CHANCE_STEPS),
            table.picked_up[next_seat][card],
            discarded[next_seat][card],
            passed_over[next_seat][card],
            card == table.top,
            partners_took[card],
            rivals_took[card],
            discarded[seat - 1][card],
        ]
        for when in times:
            age = 0 if view.forgets else table.age(when, next_seat, card)
            counts.append(age and level(age, AGE_STEPS))
        counts += (
            table.picked_up[seat][card],
            discarded[seat][card],
            passed_over[seat][card],
            partners_threw[card],
            third_meld,
        )
        features.append(bytes(counts))
    return features


def _sum(by_seat: list[bytearray], seats: list[int]) -> bytearray:
    """Add up the counts by kind of several seats."""
    total = bytearray(KINDS)
    for seat in seats:
        counts = by_seat[seat]
        for card in HOLDABLE:
            total[card] += counts[card]
    return total
