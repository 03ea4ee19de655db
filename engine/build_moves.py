"""Builds moves from counts of cards by rank, the form in which bots and proposals plan them."""

from engine.cards import JOKER, KINDS, RANKS, TWO, WILDS
from engine.moves import DRAWING, MELD, TAKE, Move
from engine.referee import KEEP_A_CARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.view import BaseView


def move_from_counts(view: "BaseView", naturals: bytearray, wilds: bytearray) -> Move:
    """Return the meld that lays these naturals and wilds by rank, or before the draw, the take.

    Jokers go before twos: they score more on the table and cost more in hand.
    """
    jokers = view.hand[JOKER]
    groups = []
    for rank in range(RANKS):
        count = naturals[rank] if rank != WILDS else 0  # so `naturals` may be a whole hand
        if count or wilds[rank]:
            used = min(jokers, wilds[rank])
            jokers -= used
            groups.append((rank, count, wilds[rank] - used, used))
    return Move(TAKE if view.phase == DRAWING else MELD, groups)


def simple_meld(view: "BaseView", rank: int, naturals: int, wilds: int) -> Move:
    """Return a meld of one rank, using jokers before twos."""
    jokers = min(wilds, view.hand[JOKER])
    return Move(MELD, ((rank, naturals, wilds - jokers, jokers),))


def way_to_empty(
    view: "Any",
    lay_all: "Callable[[Any, bytearray], Move | None]",
    refusal: "Callable[[Any, Move], str | None]",
) -> "Move | None":
    """Find a legal meld that leaves one card or none, or return None.

    `lay_all` is the game's way to meld as many of the given cards as it can.
    """
    move = lay_all(view, view.hand)
    left = view.cards_left_after(move) if move else 2
    if not move or left > 1:
        return None
    reason = refusal(view, move)
    if not reason:
        return move
    # Otherwise only a wild is worth keeping: it may have spoilt a canasta that is needed.
    for keep in () if left else range(KINDS) if reason == KEEP_A_CARD else (TWO, JOKER):
        if view.hand[keep]:
            rest = bytearray(view.hand)
            rest[keep] -= 1
            move = lay_all(view, rest)
            if move and view.cards_left_after(move) == 1 and not refusal(view, move):
                return move
    return None
