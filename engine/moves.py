"""The one kind of move that people, bots, tests and saved games all use."""

from engine.cards import JOKER, NO_CARD, POINTS, TWO, WILDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.events import Event

    # The cards that go from the hand to one meld: rank, naturals, twos, jokers.
    Group = tuple[int, int, int, int]

DRAW = 0
TAKE = 1
MELD = 2
DISCARD = 3
THREE = 4  # lay out a three that was kept
SHOW = 5  # show a special hand
UNREADABLE = "That is not a move"


class IllegalMoveError(Exception):
    """A refused move. The message is the reason, short enough for the badge's screen."""


class Move:
    """`groups` belongs to TAKE and MELD, `card` to DISCARD."""

    def __init__(self, action: int, groups: "Sequence[Group]" = (), card: int = NO_CARD) -> None:
        self.action = action
        self.groups = groups
        self.card = card

    def size(self) -> int:
        """How many cards its groups lay from the hand."""
        size = 0
        for _, naturals, twos, jokers in self.groups:
            size += naturals + twos + jokers
        return size

    def wilds(self) -> int:
        return sum(twos + jokers for _, _, twos, jokers in self.groups)

    def groups_with(self, top: int) -> "Sequence[Group]":
        """All that it lays: in a take, the pile's top card joins the last group of its rank."""
        if self.action != TAKE:
            return self.groups
        rank, groups = min(top, WILDS), list(self.groups)
        at = max([-1] + [at for at, group in enumerate(groups) if group[0] == rank])
        if at < 0:
            groups.append((rank, 0, 0, 0))
        _, naturals, twos, jokers = groups[at]
        groups[at] = rank, naturals + (top < TWO), twos + (top == TWO), jokers + (top == JOKER)
        return groups

    def points(self) -> int:
        """What its groups are worth."""
        points = 0
        for rank, naturals, twos, jokers in self.groups:
            points += naturals * POINTS[rank] + twos * POINTS[TWO] + jokers * POINTS[JOKER]
        return points

    def remove_from(self, counts: bytearray) -> None:
        """Take its cards out of `counts`, as far as they are in it."""
        if self.action == DISCARD and counts[self.card]:
            counts[self.card] -= 1
        for rank, naturals, twos, jokers in self.groups:
            counts[rank] -= min(naturals, counts[rank])
            counts[TWO] -= min(twos, counts[TWO])
            counts[JOKER] -= min(jokers, counts[JOKER])


def values_of(events: "list[Event]", wanted: int) -> list[int]:
    """Of one kind, among what a move did."""
    return [value for kind, _, value in events if kind == wanted]
