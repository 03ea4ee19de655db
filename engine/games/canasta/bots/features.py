"""What the expert's network is told: small counts about each kind of card and about the table.

Each feature is a level from 0 to its entry in CARD_LEVELS or TABLE_LEVELS. The weights are
trained on these exact definitions, so any change here needs new weights.
"""

from engine.cards import HOLDABLE, JOKER, TWO
from engine.games.canasta.bots.counting import feeding_chances, unseen_cards
from engine.games.canasta.bots.outlook import likely_totals
from engine.games.canasta.melds import CANASTA
from engine.phases import DRAWING, TOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.bots.options import Options
    from engine.games.canasta.view import View

# The top level of each feature, in the order in which the functions below list them.
CARD_LEVELS = (6, 6, 6, 3, 5, 2, 5, 7, 7, 3, 2, 2, 1, 2, 2, 2)
TABLE_LEVELS = (10, 1, 2, 8, 8, 7, 6, 5, 3, 3, 2, 2, 3, 1, 1, 1, 1, 6, 2, 2, 3, 2, 1)

CARD_CLASS = (1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 5, 6)  # black three, 4-7, 8-K, ace, two, joker

# A measure's level is the number of these steps that it has reached.
CHANCE_STEPS = (1, 16, 40, 72, 116, 170, 256)
PILE_STEPS = (1, 2, 3, 4, 5, 7, 9, 12, 16, 22)
ROUND_STEPS = (1, 2, 3, 4, 6, 9, 13, 18)
HAND_STEPS = (3, 4, 5, 6, 8, 11, 15, 20)
NEXT_HAND_STEPS = (2, 3, 4, 6, 9, 13, 18)
PARTNER_STEPS = (1, 3, 5, 8, 12, 17)
RIVAL_STEPS = (1, 3, 5, 8, 12)
MINIMUM_STEPS = (1, 90, 120)
PLAYER_STEPS = (3, 4, 6)
LEAD_STEPS = (-1200, -500, -150, 150, 500, 1200)
TO_GO_STEPS = (-900, -100)  # a total less the target
PLAN_STEPS = (2, 4, 6)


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


def table_features(options: "Options") -> bytes:
    view, plan = options.view, options.plan
    table, rules = view.table, view.rules
    following = rules.seat_after(view.seat)
    their_side = rules.side_of(following)
    partner_cards = rival_cards = 0  # the biggest partner's hand, and the smallest other rival's
    for seat, size in enumerate(table.hand_sizes):
        if seat in (view.seat, following):
            continue
        if rules.side_of(seat) == view.side:
            partner_cards = max(partner_cards, size)
        else:
            rival_cards = min(rival_cards or size, size)
    totals = likely_totals(view)
    our_total = totals.pop(view.side)
    counts = (
        level(table.pile_size, PILE_STEPS),
        table.frozen,
        2 if view.phase == TOOK else view.phase == DRAWING,
        level(table.stock_size // (rules.players * rules.draw), ROUND_STEPS),
        level(view.hand_size, HAND_STEPS),
        level(table.hand_sizes[following], NEXT_HAND_STEPS),
        level(partner_cards, PARTNER_STEPS),
        level(rival_cards, RIVAL_STEPS),
        level(view.minimum(), MINIMUM_STEPS),
        level(table.minimum_for(their_side), MINIMUM_STEPS),
        max(0, rules.canastas - view.melds.canastas),
        max(0, rules.canastas - table.melds[their_side].canastas),
        level(rules.players, PLAYER_STEPS),
        rules.draw - 1,
        rules.take_with_wild,
        rules.canastas - 1,
        rules.must_discard,
        level(our_total - max(totals), LEAD_STEPS),
        level(our_total - rules.target, TO_GO_STEPS),
        level(max(totals) - rules.target, TO_GO_STEPS),
        level(plan.size(), PLAN_STEPS) if plan else 0,
        sum(twos + jokers for _, _, twos, jokers in plan.groups) if plan else 0,
        options.out is not None,
    )
    return bytes(counts)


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
