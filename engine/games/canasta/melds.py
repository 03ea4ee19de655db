"""What one side has laid on the table."""

from engine.cards import BLACK_THREE, JOKER, MELDABLE, POINTS, TWO, is_wild

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move

SMALLEST_MELD = 3
FEWEST_NATURALS = 2
MOST_WILDS = 3
CANASTA = 7


class Melds:
    """One meld per rank. `size` counts all its cards, `wilds` its twos and jokers."""

    def __init__(self) -> None:
        self.size = bytearray(len(MELDABLE))
        self.wilds = bytearray(len(MELDABLE))
        self.jokers = bytearray(len(MELDABLE))
        self.red_threes = 0
        self.canastas = 0
        self.opened = False

    def add(self, rank: int, naturals: int, twos: int = 0, jokers: int = 0) -> bool:
        """True if that made a canasta."""
        before = self.size[rank]
        self.size[rank] += naturals + twos + jokers
        self.wilds[rank] += twos + jokers
        self.jokers[rank] += jokers
        self.opened = True
        completed = before < CANASTA <= self.size[rank]
        self.canastas += completed
        return completed

    def lay(self, move: "Move") -> None:
        for rank, naturals, twos, jokers in move.groups:
            self.add(rank, naturals, twos, jokers)

    def copy(self) -> "Melds":
        twin = Melds()
        twin.size[:] = self.size
        twin.wilds[:] = self.wilds
        twin.jokers[:] = self.jokers
        twin.red_threes = self.red_threes
        twin.canastas = self.canastas
        twin.opened = self.opened
        return twin

    def room_for_wilds(self, rank: int) -> int:
        return 0 if rank == BLACK_THREE else MOST_WILDS - self.wilds[rank]

    def is_natural_canasta(self, rank: int) -> bool:
        return self.size[rank] >= CANASTA and not self.wilds[rank]

    def spoilt_by(self, move: "Move") -> bool:
        """Whether it puts a wild on a natural canasta."""
        return any(
            (group[2] or group[3]) and self.is_natural_canasta(group[0]) for group in move.groups
        )

    def completed_by(self, card: int) -> int | None:
        """The rank of a meld that `card` would make a canasta, if there is one."""
        for rank in MELDABLE:
            if self.size[rank] == CANASTA - 1 and (
                card == rank or (is_wild(card) and self.room_for_wilds(rank))
            ):
                return rank
        return None

    def points(self) -> int:
        points = 0
        for rank in MELDABLE:
            wilds, jokers = self.wilds[rank], self.jokers[rank]
            points += (self.size[rank] - wilds) * POINTS[rank]
            points += (wilds - jokers) * POINTS[TWO] + jokers * POINTS[JOKER]
        return points


def shape_fault(rank: int, size: int, wilds: int) -> str | None:
    """Why `size` cards, `wilds` of them wild, are no meld; None if they are one."""
    if rank == BLACK_THREE and wilds:
        return "Black 3s take no wilds"
    if wilds > MOST_WILDS:
        return "At most 3 wilds in a meld"
    if size < SMALLEST_MELD:
        return "A meld needs 3 cards"
    if size - wilds < FEWEST_NATURALS:
        return "A meld needs 2 naturals"
    return None
