"""The search for a cheap opening, shared by Hand and Foot and Modern."""

from engine.cards import JOKER, KINDS, NATURALS, POINTS, RANKS, TWO
from engine.melds import CANASTA, FEWEST_NATURALS
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.view import BaseView

    Counts = tuple[bytearray, bytearray]  # naturals and wilds, by rank
    WildsFor = Callable[[int, int], range]  # the wilds that may go with so many naturals of a rank


def ranks_by_value(view: "BaseView") -> list[int]:
    """Return the ranks held as a pair or more: the most valuable first, then the longest."""
    hand, values = view.hand, view.rules.values_of_cards
    held = sorted((-values[rank], -hand[rank], rank) for rank in NATURALS if hand[rank] > 1)
    return [rank for _, _, rank in held]


class Opening:
    """Searches `ranks`, in order, for `needed` points. The first `forced` ranks must be laid."""

    def __init__(
        self, view: "BaseView", needed: int, ranks: list[int], forced: int, wilds_for: "WildsFor"
    ) -> None:
        self._hand, self._needed, self._forced = view.hand, needed, forced
        self._wilds_for, self._values = wilds_for, view.rules.values_of_cards
        top = view.table.top if view.phase == DRAWING else KINDS
        self._sets = []
        for rank in ranks:
            naturals = min(view.hand[rank], CANASTA - (rank == top))
            self._sets.append((rank, naturals, wilds_for(rank, naturals)))

    def cheapest(self, most_wilds: int, wild_cost: int) -> "Counts | None":
        """Return the opening with the fewest cards, or None. A wild costs `wild_cost` extra."""
        best, least_cost, values = None, 1000, self._values
        reach = sum(values[rank] * naturals for rank, naturals, allowed in self._sets if allowed)
        for wilds in range(most_wilds + 1):
            if wilds * (wild_cost + 1) + FEWEST_NATURALS >= least_cost:
                break
            jokers = min(wilds, self._hand[JOKER])
            missing = self._needed - jokers * POINTS[JOKER] - (wilds - jokers) * POINTS[TWO]
            counts = self._counts_with(wilds, missing) if reach >= missing else None
            cost = sum(counts[0]) + wilds * (wild_cost + 1) if counts else least_cost
            if cost < least_cost:
                best, least_cost = counts, cost
        return best

    def _counts_with(self, wilds: int, missing: int) -> "Counts | None":
        """Return an opening of `wilds` wilds and `missing` points in naturals, or None."""
        chosen: list[tuple[int, int, range]] = []
        least = most = 0
        values = self._values
        for place, (rank, naturals, allowed) in enumerate(self._sets):
            if place >= self._forced and chosen and missing <= 0 and most >= wilds:
                break
            if allowed and least + allowed[0] <= wilds:
                chosen.append((rank, naturals, allowed))
                missing -= values[rank] * naturals
                least, most = least + allowed[0], most + allowed[-1]
            elif place < self._forced:
                return None
        if missing > 0 or most < wilds:
            return None
        return self._trimmed(chosen, wilds, missing, least, most)

    def _trimmed(
        self, chosen: list[tuple[int, int, range]], wilds: int, missing: int, least: int, most: int
    ) -> "Counts":
        """Keep back the naturals that an opening does not need, and place its wilds.

        The chosen melds have room for from `least` to `most` wilds.
        """
        values = self._values
        counts, placed = bytearray(RANKS), bytearray(RANKS)
        for place in range(len(chosen) - 1, -1, -1):
            rank, naturals, allowed = chosen[place]
            while missing + values[rank] <= 0:
                fewer = self._wilds_for(rank, naturals - 1)
                if not fewer:
                    break
                bounds = least + fewer[0] - allowed[0], most + fewer[-1] - allowed[-1]
                if not bounds[0] <= wilds <= bounds[1]:
                    break
                least, most = bounds
                naturals, allowed, missing = naturals - 1, fewer, missing + values[rank]
            counts[rank], placed[rank] = naturals, allowed[0]
            chosen[place] = rank, naturals, allowed
        for _, rank, room in sorted((-each[0], rank, each[-1]) for rank, _, each in chosen):
            placed[rank] += min(wilds - sum(placed), room - placed[rank])  # mixed melds first
        return counts, placed
