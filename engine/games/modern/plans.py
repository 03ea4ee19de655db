"""Legal ways to open, to take the pile and to go out, for bots and for the screen to propose."""

from engine.build_moves import move_from_counts, way_to_empty
from engine.cards import BLACK_THREE, HOLDABLE, JOKER, NATURALS, RANKS, RED_THREE, TWO, WILDS
from engine.games.modern.melds import MOST_WILDS
from engine.games.modern.referee import discard_refusal, pile_refusal, refusal
from engine.games.modern.view import View, is_seven_or_ace
from engine.loader import load
from engine.melds import CANASTA, FEWEST_NATURALS
from engine.moves import DRAWING, TAKE, Move

# Styles of opening: few wilds; few cards; on sevens or pure aces; on a wild meld; on both.
FEW_WILDS, FEW_CARDS, RISKY, WILD, RISKY_AND_WILD = range(5)


def way_to_take(view: View, style: int = FEW_WILDS) -> Move | None:
    """Find a legal take, with an opening in this style if needed, or return None."""
    top = view.table.top
    if pile_refusal(view) or view.hand[top] < FEWEST_NATURALS:
        return None
    if not view.melds.opened:
        return way_to_open(view, style)
    move = Move(TAKE, ((top, FEWEST_NATURALS, 0, 0),))
    return None if style or refusal(view, move) else move


def take_or_opening(view: View) -> Move | None:
    """Find the take, or after the draw the opening, in the safest style that has one."""
    way = way_to_take if view.phase == DRAWING else way_to_open
    return way(view, FEW_WILDS) or way(view, RISKY) or way(view, WILD) or way(view, RISKY_AND_WILD)


def discards(view: View) -> list[int]:
    """Return the cards that may be discarded."""
    return [card for card in HOLDABLE if view.hand[card] and not discard_refusal(view, card)]


def without_three(view: View) -> View:
    """Return the view as if a kept three had been replaced by a card of no use."""
    if not view.threes_held():
        return view
    hand = bytearray(view.hand)
    hand[BLACK_THREE] = hand[RED_THREE] = 0
    return View(view.table, view.seat, hand)


def way_to_open(view: View, style: int = FEW_WILDS) -> Move | None:
    """Find an opening in this style, or return None.

    Before the draw it is a take, and the hand must hold a pair of the top card.
    """
    found: Move | None = load("engine.games.modern.bots.opening").search(view, style)
    return found


def way_out(view: View) -> Move | None:
    """Find a meld that leaves a last discard and starts no short risky meld, or return None."""
    if view.phase == DRAWING or not view.melds.opened or view.hand_size != sum(view.hand):
        return None
    move = way_to_empty(view, _lay_all, refusal)
    return move if move and view.goes_out(move) else None


def _lay_all(view: View, hand: bytearray) -> Move | None:
    """Meld as much of `hand` as possible. Return None if two cards or more are sure to stay."""
    melds, naturals, wilds = view.melds, bytearray(RANKS), bytearray(RANKS)
    spare, unmeldable, nearest = hand[TWO] + hand[JOKER], 0, []
    if melds.size[WILDS] or spare >= CANASTA:
        wilds[WILDS] = min(spare, CANASTA - melds.size[WILDS])
        spare -= wilds[WILDS]
    for rank in NATURALS:
        size = melds.size[rank]
        count = min(hand[rank], CANASTA - size)
        starts_risky = not size and is_seven_or_ace(rank) and count < CANASTA
        pair = int(size + count == FEWEST_NATURALS and spare > 0)
        if count and not starts_risky and view.may_lay(rank, count, pair):
            naturals[rank], wilds[rank], spare = count, pair, spare - pair
        unmeldable += hand[rank] - naturals[rank]
        if unmeldable > 1:
            return None
        size += naturals[rank] + wilds[rank]
        if 0 < size < CANASTA and not view.table.is_closed(view.side, rank):
            nearest.append((CANASTA - size, rank))
    wild_meld = melds.size[WILDS] + wilds[WILDS]
    for must_finish in (True, False):
        for short, rank in sorted(nearest):
            for used in range(min(short, spare, MOST_WILDS), (short - 1) * must_finish, -1):
                if view.may_lay(rank, naturals[rank], wilds[rank] + used, wild_meld):
                    wilds[rank] += used
                    spare -= used
                    break
    move = move_from_counts(view, naturals, wilds)
    return move if move.groups else None
