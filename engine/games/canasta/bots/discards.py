"""How the normal bot judges its discards."""

from engine.cards import BLACK_THREE, HOLDABLE, POINTS, is_wild
from engine.games.canasta.bots.counting import CERTAIN, feeding_chances
from engine.melds import CANASTA
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

BIG_PILE = 5  # from here on the pile is worth a black three

# What a discard costs, in rough points.
BREAKS_PAIR = 70  # a pair is a chance at the pile
BREAKS_SET = 80  # a set is the start of a canasta
PER_COPY_TO_COME = 11  # each unseen copy may yet pair it
FITS_OUR_MELD = 50
FEEDING_PER_CARD = 30  # if the next player takes the pile ...
FEEDING_CANASTA = 400  # ... and if that brings their canasta within one card
BLACK_THREE_SAVED = 110
WILD_SAVED = 280


def discard_costs(view: "View") -> list[int]:
    """Return the cost of discarding each kind of card, in rough points."""
    table = view.table
    theirs = table.melds_of(view.rules.seat_after(view.seat))
    unseen = unseen_cards(view)
    costs = feeding_chances(view, unseen)
    for card in HOLDABLE:
        held = view.hand[card]
        if card == BLACK_THREE:
            costs[card] = BLACK_THREE_SAVED if table.pile_size < BIG_PILE else 0
        elif is_wild(card):
            costs[card] = WILD_SAVED + POINTS[card]
        elif held:
            stake = (table.pile_size + 1) * FEEDING_PER_CARD
            if CANASTA - 2 <= theirs.size[card] < CANASTA:
                stake += FEEDING_CANASTA
            cost = costs[card] * stake // CERTAIN + unseen[card] * PER_COPY_TO_COME
            if held > 1:
                cost += BREAKS_PAIR if held == 2 else BREAKS_SET
            costs[card] = cost + (FITS_OUR_MELD if view.melds.size[card] else 0)
    return costs
