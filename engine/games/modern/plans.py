"""Legal ways to open, to take the pile and to go out, for bots and for the screen to propose."""

from engine.build_moves import laying, way_to_empty
from engine.cards import (
    BLACK_THREE,
    HOLDABLE,
    JOKER,
    NATURALS,
    RANKS,
    RED_THREE,
    TWO,
    WILDS,
)
from engine.games.modern.melds import MOST_WILDS
from engine.games.modern.referee import discard_refusal, pile_refusal, refusal
from engine.games.modern.view import View, is_guarded
from engine.loader import load
from engine.melds import CANASTA, FEWEST_NATURALS
from engine.moves import TAKE, Move
from engine.phases import DRAWING

# Styles of opening: few wilds; few cards; on sevens or pure aces; on a wild meld; on both.
THRIFTY, SHORT, BOLD, WILD, RECKLESS = range(5)


def way_to_take(view: View, style: int = THRIFTY) -> Move | None:
    """A legal take, with the opening if the side needs one."""
    top = view.table.top
    if pile_refusal(view) or view.hand[top] < FEWEST_NATURALS:
        return None
    if not view.melds.opened:
        return way_to_open(view, style)
    move = Move(TAKE, ((top, FEWEST_NATURALS, 0, 0),))
    return None if style or refusal(view, move) else move


def any_way(view: View) -> Move | None:
    """The take, or after the draw the opening, in the safest style that has one."""
    way = way_to_take if view.phase == DRAWING else way_to_open
    return way(view, THRIFTY) or way(view, BOLD) or way(view, WILD) or way(view, RECKLESS)


def discards(view: View) -> list[int]:
    """The cards that may be thrown."""
    return [card for card in HOLDABLE if view.hand[card] and not discard_refusal(view, card)]


def without_three(view: View) -> View:
    """As if a kept three had been replaced by a card of no use."""
    if not view.threes_held():
        return view
    hand = bytearray(view.hand)
    hand[BLACK_THREE] = hand[RED_THREE] = 0
    return View(view.table, view.seat, hand)


def way_to_open(view: View, style: int = THRIFTY) -> Move | None:
    """Before the draw it is a take, and the hand must hold a pair of the top card."""
    found: Move | None = load("engine.games.modern.bots.opening").search(view, style)
    return found


def way_out(view: View) -> Move | None:
    """The meld that leaves a last discard, and starts no short risky meld."""
    if view.phase == DRAWING or not view.melds.opened or view.hand_size != sum(view.hand):
        return None
    move = way_to_empty(view, _lay_all, refusal)
    return move if move and view.goes_out(move) else None


def _lay_all(view: View, hand: bytearray) -> Move | None:
    """None if two cards or more are sure to stay."""
    melds, naturals, wilds = view.melds, bytearray(RANKS), bytearray(RANKS)
    spare, strays, nearest = hand[TWO] + hand[JOKER], 0, []
    if melds.size[WILDS] or spare >= CANASTA:
        wilds[WILDS] = min(spare, CANASTA - melds.size[WILDS])
        spare -= wilds[WILDS]
    for rank in NATURALS:
        size = melds.size[rank]
        count = min(hand[rank], CANASTA - size)
        is_rash = not size and is_guarded(rank) and count < CANASTA
        pair = int(size + count == FEWEST_NATURALS and spare > 0)
        if count and not is_rash and view.may_lay(rank, count, pair):
            naturals[rank], wilds[rank], spare = count, pair, spare - pair
        strays += hand[rank] - naturals[rank]
        if strays > 1:
            return None
        size += naturals[rank] + wilds[rank]
        if 0 < size < CANASTA and not view.table.is_closed(view.side, rank):
            nearest.append((CANASTA - size, rank))
    for must_finish in (True, False):
        for short, rank in sorted(nearest):
            for used in range(min(short, spare, MOST_WILDS), (short - 1) * must_finish, -1):
                if _takes_wilds(view, rank, naturals[rank], wilds[rank] + used, wilds):
                    wilds[rank] += used
                    spare -= used
                    break
    move = laying(view, naturals, wilds)
    return move if move.groups else None


def _takes_wilds(view: View, rank: int, naturals: int, count: int, wilds: bytearray) -> bool:
    melds = view.melds
    left = melds.size[rank] - melds.wilds[rank] + naturals
    fault = view.wild_refusal(rank, left, melds.size[WILDS] + wilds[WILDS])
    return not fault and melds.fits(rank, naturals, count)
