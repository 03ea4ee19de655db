"""The search for an opening. It is in the heap only while a side has yet to open."""

from engine.bots.opening import Opening, ranks_by_value
from engine.build_moves import move_from_counts
from engine.cards import JOKER, POINTS, RANKS, RED_THREE, TWO, WILDS
from engine.games.hand_and_foot.referee import refusal
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move

_WILD_COST = 4  # an opening spends a wild only to save more than this many cards


def search(view: "View", wild_melded: int) -> "Move | None":
    """Find an opening in which so many wilds make a meld of their own, or return None."""
    melds, top = view.melds, view.table.top if view.phase == DRAWING else RED_THREE

    def wilds_for(rank: int, naturals: int) -> range:
        if naturals < FEWEST_NATURALS:
            return range(0)
        naturals += rank == top
        return range(
            naturals < SMALLEST_MELD, min(melds.most_wilds(naturals), CANASTA - naturals) + 1
        )

    jokers = min(wild_melded, view.hand[JOKER])
    needed = view.minimum() - view.rules.values_of_cards[top] - jokers * POINTS[JOKER]
    needed -= (wild_melded - jokers) * POINTS[TWO]
    ranks = [top] * (top < TWO) + [rank for rank in ranks_by_value(view) if rank != top]
    counts = bytearray(RANKS), bytearray(RANKS)
    if needed > 0 or top < TWO:
        opening = Opening(view, needed, ranks, top < TWO, wilds_for)
        found = opening.cheapest(0 if wild_melded else view.wilds_held(), _WILD_COST)
        if not found:
            return None
        counts = found
    counts[1][WILDS] = wild_melded
    move = move_from_counts(view, *counts)
    return None if refusal(view, move) else move
