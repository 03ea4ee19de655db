"""One seat's view: the open table and its own cards. It is all that a bot is given."""

from engine.cards import HOLDABLE, JOKER, PER_PACK, RED_THREE, TWO
from engine.moves import TAKE
from engine.phases import TOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.table import Table
    from engine.moves import Move


class View:
    """Good until the next move is played. Read it; never write to what it points at."""

    def __init__(self, table: "Table", seat: int, hand: bytearray) -> None:
        self.table = table
        self.rules = table.rules
        self.seat = seat
        self.side = table.rules.side_of(seat)
        self.hand = hand
        self.hand_size = table.hand_sizes[seat]
        self.melds = table.melds[self.side]
        self.phase = table.phase
        self.pile = table.pile_seen
        self.may_go_out = True  # cleared when a partner has said no
        self.forgets = False  # set for a weaker bot, which then recalls no pass and no discard

    def minimum(self) -> int:
        return 0 if self.melds.opened else self.table.minimum_for(self.side)

    def cards_left_after(self, move: "Move") -> int:
        """The size of the hand after a meld or a take."""
        left = self.hand_size - move.size()
        if move.action == TAKE:
            left += self.table.pile_size - 1 - self.pile[RED_THREE]
        return left

    def after(self, move: "Move") -> "View":
        """This seat's `hand`, `melds` and `phase` as a meld or take would leave them.

        `table` stays as it is. Buried cards that the seat never saw count in `hand_size` only.
        """
        view = View(self.table, self.seat, bytearray(self.hand))
        view.may_go_out = self.may_go_out
        view.phase = self.phase
        view.hand_size = self.cards_left_after(move)
        view.melds = self.melds.copy()
        view.melds.lay(move)
        move.remove_from(view.hand)
        if move.action == TAKE:
            top = self.table.top
            for card in HOLDABLE:
                view.hand[card] += self.pile[card]
            view.hand[top] -= 1
            view.melds.add(top, 1)
            view.melds.red_threes += self.pile[RED_THREE]
            view.phase = TOOK
        return view


def unseen_cards(view: View) -> list[int]:
    """How many of each kind the seat cannot place."""
    table, packs = view.table, view.rules.packs
    hand, pile = view.hand, table.pile_seen
    unseen = [PER_PACK[card] * packs - hand[card] - pile[card] for card in HOLDABLE]
    for seat, picked_up in enumerate(table.picked_up):
        if seat != view.seat and any(picked_up):
            unseen = [count - known for count, known in zip(unseen, picked_up)]
    for melds in table.melds:
        for rank, size in enumerate(melds.size):
            if size:
                unseen[rank] -= size - melds.wilds[rank]
        jokers = sum(melds.jokers)
        unseen[JOKER] -= jokers
        unseen[TWO] -= sum(melds.wilds) - jokers
    return unseen
