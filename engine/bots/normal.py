"""A sound club player.

It opens with as few cards as it can, and takes a pile only when the cards gained outweigh
those it must show. While the pile is worth having it keeps pairs in hand to take it with.
Wilds wait until they finish a canasta, and black threes until the pile is big. It discards
what the next player is least likely to use, and freezes a pile that it would otherwise feed.
It always sees a way out, and uses it unless the score or its partner's cards say no.
"""

from engine.bots.habits import cheapest_discard, last_card, meld_and_stay
from engine.bots.outlook import should_go_out
from engine.cards import BLACK_THREE, JOKER, NATURALS, POINTS, TWO, is_wild
from engine.melds import CANASTA, SMALLEST_MELD
from engine.moves import DRAW, Move
from engine.plans import way_out, way_to_open, way_to_take
from engine.referee import goes_out, must_take
from engine.table import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.view import View

_BIG_PILE = 5  # from here on the pile is worth keeping pairs for, and worth a black three
_WILD_IN_CARDS = 3  # a wild spent on a take must bring this many cards
_WORKING_HAND = 5  # with fewer cards than this a hand cannot fight for the pile
_LAST_ROUNDS = 2  # with this few turns left, cards in hand are only a penalty

# The cost of a discard, in rough points.
_PER_COPY_HELD = 30  # breaking a pair gives up a chance at the pile
_FITS_OUR_MELD = 40
_WILD = 160
_FEEDS_PER_CARD = 25  # the next player is sure to take the pile
_RISK_PER_CARD = 2  # for each copy that the next player might hold
_BLACK_THREE_SAVED = 45


def choose(view: "View") -> Move:
    if view.phase == DRAWING:
        take = way_to_take(view)
        return take if take and _worth_taking(view, take) else Move(DRAW)
    if view.hand_size == 1:
        return last_card(view)
    out = way_out(view)
    if out and should_go_out(view.after(out)):
        return out
    meld = _next_meld(view) if view.melds.opened else way_to_open(view)
    return meld or cheapest_discard(view, _discard_cost)


def _worth_taking(view: "View", take: Move) -> bool:
    if must_take(view):
        return True
    after = view.after(take)
    if goes_out(view, take):
        return should_go_out(after)
    out = way_out(after)
    if out and should_go_out(after.after(out)):
        return True
    if after.melds.canastas > view.melds.canastas or not view.table.stock_size:
        return True
    wilds = sum(twos + jokers for _, _, twos, jokers in take.groups)
    exposed = wilds * _WILD_IN_CARDS + (take.size() + 1) // 2 if view.melds.opened else 0
    return view.table.pile_size >= view.rules.draw + exposed


def _next_meld(view: "View") -> Move | None:
    hand, melds, table, rules = view.hand, view.melds, view.table, view.rules
    wilds = hand[TWO] + hand[JOKER]
    closing = table.stock_size < _LAST_ROUNDS * rules.players * rules.draw
    longest_first = sorted((-melds.size[rank] - hand[rank], rank) for rank in NATURALS)
    for minus_cards, rank in longest_first:
        cards, held = -minus_cards, hand[rank]
        short = CANASTA - cards
        move = None
        if melds.size[rank] < CANASTA and short <= min(wilds, melds.room_for_wilds(rank)):
            # Three wilds are too dear for a canasta that the side does not need.
            if short < 3 or closing or melds.canastas < rules.canastas:
                move = meld_and_stay(view, rank, held, max(short, 0))
        if not move and held and cards >= SMALLEST_MELD:
            if closing or not _holds_back(view, rank):
                move = meld_and_stay(view, rank, held)
        if not move and closing and wilds and melds.size[rank]:
            if not melds.is_natural_canasta(rank):
                move = meld_and_stay(view, rank, 0, 1)
        if move:
            return move
    return None


def _holds_back(view: "View", rank: int) -> bool:
    """Whether these cards do more good in hand, as a pair that can take the pile."""
    held = view.hand[rank]
    if view.table.frozen:
        return held >= 2
    if view.melds.size[rank] or view.melds.canastas >= view.rules.canastas:
        return False
    return view.hand_size - held < _WORKING_HAND


def _discard_cost(view: "View", card: int) -> int:
    table, rules = view.table, view.rules
    pile = table.pile_size + 1
    if card == BLACK_THREE:
        return 0 if pile >= _BIG_PILE else _BLACK_THREE_SAVED
    if is_wild(card):
        return _WILD * (2 if table.frozen else 1) + POINTS[card]
    cost = view.hand[card] * _PER_COPY_HELD + POINTS[card] // 5
    if view.melds.size[card]:
        cost += _FITS_OUR_MELD
    next_side = (view.seat + 1) % rules.sides
    if table.melds[next_side].size[card] and not table.frozen_for(next_side):
        return cost + pile * _FEEDS_PER_CARD
    unseen = 4 * rules.packs - view.hand[card] - table.pile_seen[card]
    for melds in table.melds:
        unseen -= melds.size[card] - melds.wilds[card]
    return cost + (unseen * pile * _RISK_PER_CARD // rules.packs if unseen >= 2 else 0)
