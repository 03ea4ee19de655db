"""A sound club player.

It opens with as few cards as it can, and takes a pile only when the cards gained outweigh
those it must show. While the pile is worth having it keeps pairs in hand to take it with.
Wilds wait until they finish a canasta, and black threes until the pile is big. It discards
what the next player is least likely to use, and freezes a pile that it would otherwise feed.
It always sees a way out, and uses it unless the score or its side's hold on the pile says no.
"""

from engine.bots.habits import cheapest_discard
from engine.bots.outlook import cards_by_side, winner_if_out
from engine.cards import NATURALS
from engine.games.canasta.bots.discards import discard_costs
from engine.games.canasta.bots.habits import last_card, meld_and_stay
from engine.games.canasta.plans import way_out, way_to_open, way_to_take
from engine.games.canasta.referee import must_take
from engine.melds import CANASTA, SMALLEST_MELD
from engine.moves import DRAW, DRAWING, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

# A take must bring more cards than a draw by these margins.
CARDS_PER_WILD = 3  # for each wild that it spends
CARDS_PER_PAIR = 3  # for each two cards that it shows
SHORT_HAND = 4  # a take that leaves fewer cards gives up the next pile

SHORT_STOCK = 8  # with so few cards left, waiting to go out gains nothing
OWNING_LEAD = 8  # a side with this many more cards than any other owns the pile


def choose(view: "View") -> Move:
    if view.phase == DRAWING:
        take = way_to_take(view)
        return take if take and _worth_taking(view, take) else Move(DRAW)
    if view.hand_size == 1:
        return last_card(view)
    out = way_out(view)
    if out and wants_out(view.after(out)):
        return out
    meld = _next_meld(view) if view.melds.opened else way_to_open(view)
    if meld:
        return meld
    costs = discard_costs(view)
    return cheapest_discard(view, lambda card: costs[card])


def wants_out(view: "View") -> bool:
    """Return whether to go out, given the view after the last meld.

    It always goes out to win the game and never to lose it. Otherwise it plays on while its side
    has enough cards to control the pile.
    """
    winner = winner_if_out(view)
    if winner is not None:
        return winner == view.side
    cards = cards_by_side(view)
    ours = cards.pop(view.side)
    return view.table.stock_size <= SHORT_STOCK or ours - max(cards) < OWNING_LEAD


def _worth_taking(view: "View", take: Move) -> bool:
    if must_take(view):
        return True
    after = view.after(take)
    if view.goes_out(take):
        return wants_out(after)
    if after.melds.canastas > view.melds.canastas or not view.table.stock_size:
        return True
    margin = 0
    if view.melds.opened:
        margin = take.wilds() * CARDS_PER_WILD + take.size() * CARDS_PER_PAIR // 2
    if view.table.pile_size >= view.rules.draw + margin and after.hand_size >= SHORT_HAND:
        return True
    out = way_out(after)
    return out is not None and wants_out(after.after(out))


def _next_meld(view: "View") -> Move | None:
    hand, melds = view.hand, view.melds
    wilds = view.wilds_held()
    closing = view.is_last_turn()
    size = melds.size
    longest_first = [
        (-size[rank] - hand[rank], rank)
        for rank in NATURALS
        if size[rank] + hand[rank] >= SMALLEST_MELD
        and (hand[rank] or size[rank] < CANASTA or closing)
    ]
    for minus_cards, rank in sorted(longest_first):
        cards, held, laid = -minus_cards, hand[rank], size[rank]
        short = CANASTA - cards
        move = None
        if laid < CANASTA and short <= min(wilds, melds.room_for_wilds(rank)):
            move = meld_and_stay(view, rank, held, max(short, 0))
        if not move and held and (closing or not _keeps_in_hand(view, rank)):
            move = meld_and_stay(view, rank, held)
        if not move and closing and wilds and laid and not melds.is_natural_canasta(rank):
            move = meld_and_stay(view, rank, 0, 1)
        if move:
            return move
    return None


def _keeps_in_hand(view: "View", rank: int) -> bool:
    """Return whether the rank does more good in hand, as a pair that can take the pile."""
    if view.table.frozen:
        return view.hand[rank] >= 2
    # A partner needs new melds on the table, and one of two rivals would go out too soon.
    return view.rules.players == 2 and not view.melds.size[rank]
