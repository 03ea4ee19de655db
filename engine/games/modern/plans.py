"""Legal ways to open, to take the pile and to go out, for bots and for the screen to propose."""

from engine.cards import (
    ACE,
    BLACK_THREE,
    HOLDABLE,
    JOKER,
    NATURALS,
    POINTS,
    RANKS,
    RED_THREE,
    TWO,
    WILDS,
)
from engine.games.modern.melds import MOST_WILDS
from engine.games.modern.referee import discard_fault, pile_fault, refusal
from engine.games.modern.view import View, is_guarded
from engine.laying import laying
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import TAKE, Move
from engine.phases import DRAWING
from engine.planning import Opening, dearest_first, way_to_empty

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.planning import Counts

# Styles of opening: few wilds; few cards; on sevens or pure aces; on a wild meld; on both.
THRIFTY, SHORT, BOLD, WILD, RECKLESS = range(5)
_WILD_COST = 3  # a thrifty opening spends a wild only to save more than this many cards
_NO_RANK = RED_THREE


def way_to_take(view: View, style: int = THRIFTY) -> Move | None:
    """A legal take, with the opening if the side needs one."""
    top = view.table.top
    if pile_fault(view) or view.hand[top] < FEWEST_NATURALS:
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
    return [card for card in HOLDABLE if view.hand[card] and not discard_fault(view, card)]


def without_three(view: View) -> View:
    """As if a kept three had been replaced by a card of no use."""
    if not view.threes_held():
        return view
    hand = bytearray(view.hand)
    hand[BLACK_THREE] = hand[RED_THREE] = 0
    return View(view.table, view.seat, hand)


def way_to_open(view: View, style: int = THRIFTY) -> Move | None:
    """Before the draw it is a take, and the hand must hold a pair of the top card."""
    top = view.table.top if view.phase == DRAWING else _NO_RANK
    ranks = [rank for rank in dearest_first(view) if not view.table.is_closed(view.side, rank)]
    best = None
    for top_counts in (False, True) if top != _NO_RANK else (False,):
        counts = _counts(view, style, ranks, top, top_counts)
        if counts:
            if top != _NO_RANK and not top_counts:
                counts[0][top] = FEWEST_NATURALS
            move = laying(view, *counts)
            if counts[1][WILDS] == CANASTA <= view.hand[TWO]:  # worth most without jokers
                move.groups = list(move.groups[:-1]) + [(WILDS, 0, CANASTA, 0)]
            if (not best or move.size() < best.size()) and not refusal(view, move):
                best = move
    return best


def _counts(
    view: View, style: int, ranks: list[int], top: int, top_counts: bool
) -> "Counts | None":
    """Unless `top_counts`, the pair that takes the pile is left out."""
    hand, rules, wilds = view.hand, view.rules, view.wilds_held()
    is_bold = style in (BOLD, RECKLESS)
    if is_guarded(top) and not is_bold and not (top == ACE and top_counts):
        return None
    ranks = [rank for rank in ranks if rank != top or top_counts]
    melded = min(wilds, CANASTA) if style >= WILD else 0  # as the wild meld
    if style >= WILD and melded < SMALLEST_MELD:
        return None
    counts, jokers = (bytearray(RANKS), bytearray(RANKS)), min(melded, hand[JOKER])
    needed = view.minimum() - jokers * POINTS[JOKER] - (melded - jokers) * POINTS[TWO]
    counts[1][WILDS] = melded
    splashes = [rank for rank in ranks if hand[rank] >= CANASTA and rank != top and not style]
    if rules.splash and not top_counts and (splashes or melded == CANASTA):
        for rank in splashes[:1]:
            counts[0][rank] = CANASTA
        return counts
    is_clean = bool(melded) and rules.wild_opening
    if is_clean and needed <= 0 and not top_counts:
        return counts
    wants_guarded = style == BOLD and not is_guarded(top)
    sets = [
        (rank != top, -POINTS[rank] * (not wants_guarded), -hand[rank], rank)
        for rank in ranks
        if hand[rank] >= SMALLEST_MELD
        and (
            is_guarded(rank) == wants_guarded
            or (is_bold and is_guarded(rank) and (rank == top or melded))
        )
    ]
    if not (sets or is_clean):
        return None
    clean = _NO_RANK if is_clean else min(sets)[-1]

    def wilds_for(rank: int, naturals: int) -> range:
        if naturals < FEWEST_NATURALS:
            return range(0)
        if rank == clean or melded or (is_guarded(rank) and rank != ACE):
            is_allowed = is_bold or not is_guarded(rank)
            return range(naturals >= SMALLEST_MELD and is_allowed)
        room = min(MOST_WILDS, CANASTA - naturals - (rank == top))
        return range(naturals < SMALLEST_MELD or (rank == ACE and not is_bold), room + 1)

    forced = [rank for rank in ranks if rank in (clean, top)]
    ordered = forced + [rank for rank in ranks if rank not in forced]
    search = Opening(view, needed, ordered, len(forced), wilds_for)
    found = search.cheapest(0 if melded else wilds, 0 if style == SHORT else _WILD_COST)
    if found:
        found[1][WILDS] = melded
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
    fault = view.wild_fault(rank, left, melds.size[WILDS] + wilds[WILDS])
    return not fault and melds.fits(rank, naturals, count)
