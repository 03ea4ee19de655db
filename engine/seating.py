"""Who sits where, and who is whose partner."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# The kinds of player. Stored games hold these numbers, so only add to the end.
PERSON, EASY, NORMAL, EXPERT = range(4)
PLAYER_KINDS = (
    "person",
    "easy",
    "normal",
    "expert",
    "level-2",
    "level-4",
    "level-5",
    "level-6",
    "level-7",
)
KIND_AT_LEVEL = (PERSON, EASY, 4, NORMAL, 5, 6, 7, 8, EXPERT)
NORMAL_LEVEL = 3
TOP_LEVEL = 8


def level_of(kind: int) -> int:
    """Return a bot's level, from 1 to TOP_LEVEL, or 0 for a person."""
    return KIND_AT_LEVEL.index(kind)


def nearest_named(kind: int) -> int:
    """Round a kind of player to PERSON, EASY, NORMAL or EXPERT, as statistics and exports do."""
    return kind if kind <= EXPERT else 1 + level_of(kind) // 3


class Seating:
    """The seats at a table. They are numbered in the order of play, and the sides alternate."""

    def __init__(self, players: int, sides: int) -> None:
        self.players = players
        self.sides = sides
        self.has_partners = players > sides

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.players

    def sides_from(self, side: int) -> list[int]:
        """Return every side in the order of play, beginning with this one."""
        return [self.side_of(seat) for seat in range(side, side + self.sides)]

    def partners_of(self, seat: int) -> list[int]:
        """Return the seat's partners in the order in which they play after it."""
        return [self.seat_after(seat, steps) for steps in self.seats_of(self.sides)]

    def rival_kind(self, seats: "Sequence[int]", side: int = 0) -> int:
        """Return the kind of a side's strongest opponent, or PERSON if any opponent is a person."""
        rivals = [kind for seat, kind in enumerate(seats) if self.side_of(seat) != side]
        return PERSON if PERSON in rivals else max(rivals, key=level_of)
