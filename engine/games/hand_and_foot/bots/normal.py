"""A sound club player.

It opens as soon as it can, and hurries to its foot. Wilds go to the wild book first, and then
finish dirty books, but never one that could be a clean book that the side needs. It takes a pile
for its good cards and leaves one full of threes. It throws threes first, and then the odd card
that the next player is least likely to want.
"""

from engine.bots.habits import Draft, cheapest_of
from engine.bots.outlook import loses_if_out
from engine.cards import BLACK_THREE, NATURALS, POINTS, RED_THREE, WILDS, is_wild
from engine.games.hand_and_foot.melds import CLEAN, DIRTY, WILD
from engine.games.hand_and_foot.plans import (
    book_to_finish,
    discards,
    way_out,
    way_to_clear,
    way_to_open,
    way_to_take,
    wild_opening,
)
from engine.melds import CANASTA
from engine.moves import DRAW, DRAWING, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View

GOOD_CARDS = 2  # a pile must bring this many cards, counting each three as minus one
COSTLY = 100  # a black three that costs this much counts as two
NEARLY_EMPTY = 2  # a hand this small draws, to reach the foot or to go out

# What a discard costs, in rough points.
PER_COPY_HELD = 45
FITS_OUR_MELD = 120
FEEDS_A_PAIR = 90  # the next player is known to hold a pair of it
MAY_BE_HELD = 15  # a rank that the next player has no meld to lay on
WILD_SAVED = 500


def choose(view: "View") -> Move:
    if view.phase == DRAWING:
        take = way_to_take(view)
        return take if take and _worth_taking(view, take) else Move(DRAW)
    clear = way_out(view) if view.is_in_foot() else way_to_clear(view)
    if clear and (not view.is_in_foot() or wants_out(view.after(clear))):
        return clear
    meld = _melds(view) if view.melds.opened else wild_opening(view) or way_to_open(view)
    return meld or cheapest_of(discards(view), lambda card: discard_cost(view, card))


def wants_out(view: "View") -> bool:
    """Return whether to go out: always, unless that would lose the game."""
    return not loses_if_out(view)


def _worth_taking(view: "View", take: Move) -> bool:
    if view.goes_out(take):
        return wants_out(view.after(take))
    threes = view.pile[BLACK_THREE] * (1 + (view.rules.black_cost >= COSTLY)) + view.pile[RED_THREE]
    if is_wild(view.table.top) or not view.melds.opened:
        return True
    is_hurrying = not (view.is_in_foot() and view.melds.going_out_refusal())
    if is_hurrying and view.hand_size - take.size() < NEARLY_EMPTY:
        return False
    return view.table.take_size() - 2 * threes >= GOOD_CARDS


def _melds(view: "View") -> Move | None:
    draft, wilds = Draft(view), view.melds.size[WILDS] % CANASTA
    closing = view.table.stock_size < 2 * (view.rules.players + 1)  # this may be its last turn
    if view.rules.wild_books and (view.melds.missing()[WILD] or wilds) and not closing:
        draft.add(WILDS, 0, min(draft.spare, CANASTA - wilds))
        draft.spare = 0
    elif wilds + draft.spare >= CANASTA and view.rules.wild_books:
        draft.add(WILDS, 0, CANASTA - wilds)
    _add_ranks(view, draft, closing)
    move, book = draft.move(), book_to_finish(view) if view.is_in_foot() else None
    # Two cards must stay in hand, which may have crowded out the last cards of a book.
    return book if book and (not move or book_to_finish(view.after(move), 0)) else move


def _add_ranks(view: "View", draft: Draft, closing: bool) -> None:
    """Add the naturals to the draft, the longest rank first, with wilds that finish a book."""
    hand, melds = view.hand, view.melds
    missing, sizes = melds.missing(), melds.size
    clean_wanted = missing[CLEAN] * (not closing)
    for _, rank in sorted((-sizes[rank] - hand[rank], rank) for rank in NATURALS):
        held = min(hand[rank], CANASTA - sizes[rank]) if melds.restarts else hand[rank]
        short = CANASTA - sizes[rank] - held
        stays_clean = clean_wanted > 0 and not melds.wilds[rank] and sizes[rank] < CANASTA
        clean_wanted -= stays_clean
        is_worth_wilds = missing[DIRTY] or closing or melds.wilds[rank] or draft.spare > short + 1
        if (
            0 < short <= draft.spare
            and is_worth_wilds
            and not stays_clean
            and draft.add(rank, held, short)
        ):
            continue
        if held and sizes[rank] + held > 2:
            draft.add(rank, held)


def discard_cost(view: "View", card: int) -> int:
    if card in (BLACK_THREE, RED_THREE):
        return -100 - card
    if is_wild(card):
        return WILD_SAVED + POINTS[card]
    next_seat = view.rules.seat_after(view.seat)
    return (
        PER_COPY_HELD * view.hand[card]
        + FITS_OUR_MELD * (view.melds.size[card] > 0)
        + FEEDS_A_PAIR * (view.table.picked_up[next_seat][card] > 1)
        + MAY_BE_HELD * (not view.table.melds_of(next_seat).size[card])
        + view.rules.values_of_cards[card] // 2
    )
