"""Cards that the player has picked out but not yet played, and second thoughts about them."""

from engine.cards import JOKER, MELDABLE, NO_CARD, TWO, is_wild
from engine.games.canasta.melds import shape_fault
from engine.games.canasta.referee import refusal
from engine.moves import DISCARD, DRAW, MELD, TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.melds import Melds
    from engine.games.canasta.view import View


def doubt_about(view: "View", move: Move) -> str | None:
    """The question to ask before a legal move that may be a slip."""
    card = move.card
    if move.action == DISCARD and view.hand_size > 1:
        if is_wild(card):
            return "Discard a wild card?"
        if view.melds.size[card] and not refusal(view, Move(MELD, ((card, 1, 0, 0),))):
            seventh = view.melds.completed_by(card) is not None
            return "Makes a canasta! Discard?" if seventh else "It fits our meld. Discard?"
    if view.melds.spoilt_by(move):
        return "Spoil a natural canasta?"
    return "No stock: end the hand?" if move.action == DRAW and not view.table.stock_size else None


class Staging:
    """`free` is the hand without them. While `taking`, the pile's top card is staged too."""

    def __init__(self, view: "View", move: Move | None = None) -> None:
        self.taking = move is not None and move.action == TAKE
        self.free = bytearray(view.hand)
        self._view = view
        self._top = view.table.top if self.taking else NO_CARD
        self._naturals = bytearray(len(MELDABLE))
        self._wilds = {TWO: bytearray(len(MELDABLE)), JOKER: bytearray(len(MELDABLE))}
        if move:
            move.remove_from(self.free)
            for rank, naturals, twos, jokers in move.groups:
                self._naturals[rank] = naturals
                self._wilds[TWO][rank] = twos
                self._wilds[JOKER][rank] = jokers

    def has_cards(self) -> bool:
        return self.taking or self.free != self._view.hand

    def move(self) -> Move:
        counts = zip(MELDABLE, self._naturals, self._wilds[TWO], self._wilds[JOKER])
        return Move(TAKE if self.taking else MELD, [group for group in counts if any(group[1:])])

    def melds(self) -> "Melds":
        """The side's melds as they would be."""
        melds = self._view.melds.copy()
        melds.lay(self.move())
        if self.taking:
            melds.add(self._top, 1)
        return melds

    def homes_for_wilds(self) -> list[int]:
        melds = self.melds()
        return [rank for rank in MELDABLE if melds.size[rank] and melds.room_for_wilds(rank) > 0]

    def more(self, rank: int) -> str | None:
        """Stage the rest of a rank, with a wild if it is a bare pair; after that, a wild.

        Returns why not, if there is nothing to stage.
        """
        melds, naturals = self.melds(), self.free[rank]
        # A joker's points matter for the opening; after it, players like to spend twos first.
        two_first = self._view.melds.opened and self.free[TWO]
        wild = TWO if two_first or not self.free[JOKER] else JOKER
        size, wilds = melds.size[rank] + naturals, melds.wilds[rank]
        fault = shape_fault(rank, size, wilds) if naturals else "Nothing more to add"
        if fault:
            if not self.free[wild] or shape_fault(rank, size + 1, wilds + 1):
                return fault
            self.add_wild(rank, wild)
        self._naturals[rank] += naturals
        self.free[rank] = 0
        return None

    def add_wild(self, rank: int, wild: int) -> None:
        self._wilds[wild][rank] += 1
        self.free[wild] -= 1

    def less(self, card: int) -> None:
        """Take one card back: from a rank its wilds first, and a wild from the highest rank."""
        for wild in (TWO, JOKER):
            staged = self._wilds[wild]
            for rank in reversed(MELDABLE):
                if staged[rank] and card in (rank, wild):
                    staged[rank] -= 1
                    self.free[wild] += 1
                    return
        if card in MELDABLE and self._naturals[card]:
            self._naturals[card] -= 1
            self.free[card] += 1
