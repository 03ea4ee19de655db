"""The one kind of move that people, bots, tests and saved games all use."""

from engine.cards import JOKER, NO_CARD, TWO, WILDS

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

# Where a turn has got to. While DRAWING, the player on turn has yet to draw or take.
DRAWING, DREW, TOOK, OVER = range(4)

UNREADABLE = "That is not a move"


class IllegalMoveError(Exception):
    """A refused move. The message is the reason, short enough for the badge's screen."""


class Move:
    """One action of a turn. TAKE and MELD use `groups`, and DISCARD uses `card`."""

    def __init__(self, action: int, groups: "Sequence[Group]" = (), card: int = NO_CARD) -> None:
        self.action = action
        self.groups = groups
        self.card = card

    def size(self) -> int:
        """Return how many cards the move melds from the hand."""
        size = 0
        for _, naturals, twos, jokers in self.groups:
            size += naturals + twos + jokers
        return size

    def wilds(self) -> int:
        """Return how many twos and jokers the move melds from the hand."""
        return sum(twos + jokers for _, _, twos, jokers in self.groups)

    def groups_with(self, top: int) -> "Sequence[Group]":
        """Return every group laid. In a take, the pile's top card joins its rank's last group."""
        if self.action != TAKE:
            return self.groups
        rank, groups = min(top, WILDS), list(self.groups)
        at = max([-1] + [at for at, group in enumerate(groups) if group[0] == rank])
        if at < 0:
            groups.append((rank, 0, 0, 0))
        _, naturals, twos, jokers = groups[at]
        groups[at] = rank, naturals + (top < TWO), twos + (top == TWO), jokers + (top == JOKER)
        return groups

    def points(self, values: "Sequence[int]") -> int:
        """Add up the `values` of the cards that the move melds from the hand."""
        points = 0
        for rank, naturals, twos, jokers in self.groups:
            points += naturals * values[rank] + twos * values[TWO] + jokers * values[JOKER]
        return points

    def remove_from(self, counts: bytearray) -> None:
        """Subtract the move's cards from `counts`, never going below zero."""
        if self.action == DISCARD and counts[self.card]:
            counts[self.card] -= 1
        for rank, naturals, twos, jokers in self.groups:
            counts[rank] -= min(naturals, counts[rank])
            counts[TWO] -= min(twos, counts[TWO])
            counts[JOKER] -= min(jokers, counts[JOKER])


def values_of(events: "list[Event]", wanted: int) -> list[int]:
    """Return the values of the events of one kind."""
    return [value for kind, _, value in events if kind == wanted]
