"""One seat's view: the open table and its own cards. It is all that a bot is given."""

from engine.cards import HOLDABLE, JOKER, KINDS, PER_PACK, RED_THREE, TWO, points_of
from engine.moves import MELD, TAKE, TOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Self

    from engine.moves import Move
    from engine.table import Table


class BaseView:
    """What one seat knows, until the next move. Never write to what it points at."""

    # A slow bot calls this every few milliseconds, so that its caller can look at the buttons.
    while_thinking: "Callable[..., None]" = lambda *_: None
    make_room: "Callable[..., None]" = while_thinking  # and this, before it needs much heap
    is_cramped = False  # set if it must even drop the code that it will need next time

    def __init__(self, table: "Table", seat: int, hand: bytearray) -> None:
        self.table = table
        self.rules = table.rules
        self.seat = seat
        self.side = table.rules.side_of(seat)
        self.hand = hand
        self.hand_size = table.hand_sizes[seat]
        self.melds = table.melds[self.side]
        self.phase = table.phase
        self.pile = table.in_reach
        self.may_go_out = True  # cleared when a partner has said no
        self.forgets = False  # set for a weaker bot, which then recalls no pass and no discard

    def minimum(self) -> int:
        return 0 if self.melds.opened else self.table.minimum_for(self.side)

    def wilds_held(self) -> int:
        return self.hand[TWO] + self.hand[JOKER]

    def is_last_turn(self) -> bool:
        """Whether the stock will be gone before this seat can draw again."""
        return self.table.stock_size < self.rules.players * self.rules.draw

    def is_stock_gone(self) -> bool:
        """Whether the stock has too few cards for a draw."""
        return self.table.stock_size < self.rules.fewest_to_draw()

    def hand_penalties(self) -> list[int]:
        """Return what the hand would cost if it were caught: its cards, and then any penalties."""
        return [points_of(self.hand, self.rules.values_of_cards)]

    def cards_left_after(self, move: "Move") -> int:
        """Return the size of the hand after a meld or a take."""
        left = self.hand_size - move.size()
        if move.action == TAKE:
            left += self.table.take_size() - 1
            left -= 0 if self.rules.holds_red_threes() else self.pile[RED_THREE]
        return left

    def goes_out(self, move: "Move") -> bool:
        """Whether a legal move leaves the player nothing to do but go out."""
        return move.action in (TAKE, MELD) and self.cards_left_after(move) <= 1

    def can_stay_with(self, size: int, wilds: int) -> bool:
        """Whether a meld may leave such a hand, without going out."""
        return size > 1

    def may_lay(self, rank: int, naturals: int, wilds: int) -> bool:
        """Whether these cards may go on the table, once the side has opened."""
        return self.melds.fits(rank, naturals, wilds)

    def after(self, move: "Move") -> "Self":
        """Return a view whose `hand`, `melds` and `phase` are as a meld or take would leave them.

        `table` stays as it is. Buried cards that the seat never saw count in `hand_size` only.
        """
        view = type(self)(self.table, self.seat, bytearray(self.hand))
        view.may_go_out = self.may_go_out
        view.phase = self.phase
        view.hand_size = self.cards_left_after(move)
        view.melds = self.melds.after(move, self.table.top)
        hand = view.hand
        move.remove_from(hand)
        if move.action == TAKE:
            for card in range(KINDS):
                hand[card] += self.pile[card]
            hand[self.table.top] -= 1
            if not self.rules.holds_red_threes():
                view.melds.red_threes += hand[RED_THREE]
                hand[RED_THREE] = 0
            view.phase = TOOK
        return view


def unseen_cards(view: BaseView) -> list[int]:
    """Return how many cards of each kind the seat cannot place."""
    table, packs, hand = view.table, view.rules.packs, view.hand
    unseen = [PER_PACK[card] * packs - hand[card] for card in HOLDABLE]
    known = [counts for seat, counts in enumerate(table.picked_up) if seat != view.seat]
    for counts in known + [melds.cards for melds in table.melds] + [table.pile_seen]:
        if any(counts):
            unseen = [count - seen for count, seen in zip(unseen, counts)]
    return unseen


def pair_risk(view: BaseView, card: int) -> int:
    """Return 0 if the next player cannot hold two of this card, and more the likelier that is."""
    known = view.table.picked_up[view.rules.seat_after(view.seat)][card]
    unseen = unseen_cards(view)[card]
    return 0 if unseen + known < 2 else unseen + view.rules.packs * 4 * known
