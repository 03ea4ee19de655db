"""Cards that the player has picked out but not yet played."""

from engine.cards import JOKER, MELDABLE, NO_CARD, RANKS, TWO, WILDS
from engine.melds import CANASTA, SMALLEST_MELD
from engine.moves import MELD, TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.melds import BaseMelds
    from engine.view import BaseView


class Staging:
    """The cards picked out. `free` is the rest of the hand; a take adds the pile's top."""

    def __init__(self, view: "BaseView", move: Move | None = None) -> None:
        self.taking = move is not None and move.action == TAKE
        self.free = bytearray(view.hand)
        self.view = view
        self._top = view.table.top if self.taking else NO_CARD
        self._naturals = bytearray(RANKS)
        self._wilds = {TWO: bytearray(RANKS), JOKER: bytearray(RANKS)}
        if move:
            move.remove_from(self.free)
            for rank, naturals, twos, jokers in move.groups:
                self._naturals[rank] += naturals
                self._wilds[TWO][rank] += twos
                self._wilds[JOKER][rank] += jokers

    def has_cards(self) -> bool:
        return self.taking or self.free != self.view.hand

    def move(self) -> Move:
        counts = zip(range(RANKS), self._naturals, self._wilds[TWO], self._wilds[JOKER])
        return Move(TAKE if self.taking else MELD, [group for group in counts if any(group[1:])])

    def melds(self) -> "BaseMelds":
        """Return the side's melds as they would be with these cards."""
        return self.view.melds.after(self.move(), self._top)

    def homes_for_wilds(self) -> list[int]:
        melds = self.melds()
        homes = [rank for rank in MELDABLE if melds.size[rank] and melds.fits(rank, 0, 1)]
        size, spare = melds.size[WILDS], self.free[TWO] + self.free[JOKER]
        is_long_enough = WILDS in melds.ranks and size + spare >= SMALLEST_MELD
        return homes + [WILDS] * (
            is_long_enough and melds.fits(WILDS, 0, max(1, SMALLEST_MELD - size))
        )

    def more(self, rank: int) -> str | None:
        """Stage the rest of a rank, with a wild if it is a bare pair; after that, a wild.

        Returns why not, if there is nothing to stage.
        """
        melds, naturals = self.melds(), self.free[rank]
        if rank not in melds.ranks:
            return "3s make no meld"
        if naturals and not melds.fits(rank, naturals, 0) and melds.size[rank] < CANASTA:
            naturals = min(naturals, CANASTA - melds.size[rank])  # the meld may stop at seven
        refusal = "Nothing more to add"
        if naturals:
            refusal = (
                melds.shape_refusal(rank, melds.size[rank] + naturals, melds.wilds[rank]) or ""
            )
        if refusal:
            if not (self.free[TWO] or self.free[JOKER]) or not melds.fits(rank, naturals, 1):
                return refusal
            self.add_wild(rank, self._next_wild())
        self._naturals[rank] += naturals
        self.free[rank] -= naturals
        return None

    def add_wild(self, rank: int, wild: int) -> None:
        self._wilds[wild][rank] += 1
        self.free[wild] -= 1

    def _next_wild(self) -> int:
        """Return a joker for an opening, where its points matter, and after that a two."""
        two_first = self.view.melds.opened and self.free[TWO]
        return TWO if two_first or not self.free[JOKER] else JOKER

    def less(self, card: int) -> None:
        """Take one card back: from a rank its wilds first, and a wild from the highest rank."""
        for wild in (TWO, JOKER):
            staged = self._wilds[wild]
            for rank in range(WILDS, -1, -1):
                if staged[rank] and (card == wild or card == rank != WILDS):
                    staged[rank] -= 1
                    self.free[wild] += 1
                    return
        if card < TWO and self._naturals[card]:
            self._naturals[card] -= 1
            self.free[card] += 1
