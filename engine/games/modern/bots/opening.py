"""The search for an opening. It is in the heap only while a side has yet to open."""

from engine.bots.opening import Opening, ranks_by_value
from engine.build_moves import move_from_counts
from engine.cards import ACE, FOUR, JOKER, POINTS, RANKS, RED_THREE, TWO, WILDS
from engine.games.modern.melds import MOST_WILDS
from engine.games.modern.plans import FEW_CARDS, RISKY, RISKY_AND_WILD, WILD
from engine.games.modern.referee import refusal
from engine.games.modern.view import View, is_seven_or_ace
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DRAWING, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.opening import Counts

_WILD_COST = 3  # an opening spends a wild only to save more than this many cards
_NO_RANK = RED_THREE


def search(view: View, style: int) -> Move | None:
    """Find an opening in this style, or return None.

    Before the draw it is a take, and the hand must hold a pair of the top card.
    """
    top = view.table.top if view.phase == DRAWING else _NO_RANK
    ranks = [rank for rank in ranks_by_value(view) if not view.table.is_closed(view.side, rank)]
    best, tries = None, [(ranks, False)] + [(ranks, True)] * (top != _NO_RANK)
    if top == _NO_RANK and 1 not in list(view.hand[FOUR:TWO]):
        tries.append((ranks[:-1], False))  # to lay them all would leave no natural to discard
    for tried, top_counts in tries:
        counts = _counts(view, style, tried, top, top_counts)
        if counts:
            if top != _NO_RANK and not top_counts:
                counts[0][top] = FEWEST_NATURALS
            move = move_from_counts(view, *counts)
            if counts[1][WILDS] == CANASTA <= view.hand[TWO]:  # worth most without jokers
                move.groups = list(move.groups[:-1]) + [(WILDS, 0, CANASTA, 0)]
            if (not best or move.size() < best.size()) and not refusal(view, move):
                best = move
    return best


def _counts(
    view: View, style: int, ranks: list[int], top: int, top_counts: bool
) -> "Counts | None":
    """Return an opening's naturals and wilds by rank, or None.

    Unless `top_counts`, the pair that takes the pile is left out.
    """
    hand, rules, wilds = view.hand, view.rules, view.wilds_held()
    allows_risky = style in (RISKY, RISKY_AND_WILD)
    if is_seven_or_ace(top) and not allows_risky and not (top == ACE and top_counts):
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
    wants_risky = style == RISKY and not is_seven_or_ace(top)
    sets = [
        (rank != top, -POINTS[rank] * (not wants_risky), -hand[rank], rank)
        for rank in ranks
        if hand[rank] >= SMALLEST_MELD
        and (
            is_seven_or_ace(rank) == wants_risky
            or (allows_risky and is_seven_or_ace(rank) and (rank == top or melded))
        )
    ]
    if not (sets or is_clean):
        return None
    clean = _NO_RANK if is_clean else min(sets)[-1]

    def wilds_for(rank: int, naturals: int) -> range:
        if naturals < FEWEST_NATURALS:
            return range(0)
        if rank == clean or melded or (is_seven_or_ace(rank) and rank != ACE):
            is_allowed = allows_risky or not is_seven_or_ace(rank)
            return range(naturals >= SMALLEST_MELD and is_allowed)
        room = min(MOST_WILDS, CANASTA - naturals - (rank == top))
        return range(naturals < SMALLEST_MELD or (rank == ACE and not allows_risky), room + 1)

    forced = [rank for rank in ranks if rank in (clean, top)]
    ordered = forced + [rank for rank in ranks if rank not in forced]
    opening = Opening(view, needed, ordered, len(forced), wilds_for)
    found = opening.cheapest(0 if melded else wilds, 0 if style == FEW_CARDS else _WILD_COST)
    if found:
        found[1][WILDS] = melded
    return found
