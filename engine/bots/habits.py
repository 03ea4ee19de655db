"""Steps that every bot takes the same way."""

from engine.build_moves import move_from_counts
from engine.cards import KINDS, RANKS, WILDS
from engine.moves import DISCARD, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.view import BaseView


def cheapest_discard(view: "BaseView", cost_of: "Callable[[int], int]") -> Move:
    """Return the discard of the held card that costs least. The lowest card wins a tie."""
    return cheapest_of([card for card in range(KINDS) if view.hand[card]], cost_of)


def cheapest_of(cards: "Sequence[int]", cost_of: "Callable[[int], int]") -> Move:
    """Return the discard of whichever of `cards` costs least. The lowest card wins a tie."""
    _, cheapest = min((cost_of(card), card) for card in cards)
    return Move(DISCARD, card=cheapest)


class Draft:
    """Builds a meld of several ranks for a side that has opened, without going out."""

    def __init__(self, view: "BaseView") -> None:
        self._view = view
        self._naturals, self._wilds = bytearray(RANKS), bytearray(RANKS)
        self.left, self._wilds_left = view.hand_size, view.wilds_held()
        self.spare = self._wilds_left  # the wilds that it may still use

    def add(self, rank: int, naturals: int, wilds: int = 0) -> bool:
        """Add cards of one rank. Return False if they do not fit or the rank was already added.

        Wilds go to the wild meld or to others, since a game may forbid a move that does both.
        """
        view, left = self._view, self.left - naturals - wilds
        if (
            left == self.left
            or wilds > self.spare
            or self._naturals[rank]
            or (any(self._wilds) if rank == WILDS else self._wilds[rank])
            or not view.can_stay_with(left, self._wilds_left - wilds)
            or not view.may_lay(rank, naturals, wilds)
        ):
            return False
        self._naturals[rank], self._wilds[rank], self.left = naturals, wilds, left
        self._wilds_left -= wilds
        self.spare = 0 if rank == WILDS else self.spare - wilds
        return True

    def move(self) -> Move | None:
        """Return the meld built so far, or None if it is empty."""
        is_empty = self.left == self._view.hand_size
        return None if is_empty else move_from_counts(self._view, self._naturals, self._wilds)
