"""One hand of play, hidden cards included, and the steps of which every game's moves are made."""

from engine.cards import KINDS, NO_CARD, RED_THREE
from engine.events import CANASTA_MADE, CARD_DRAWN, PILE_TAKEN, THREE_LAID, TOP_TAKEN, WENT_OUT
from engine.melds import GOING_OUT
from engine.moves import DISCARD, DRAWING, MELD, OVER, TAKE, TOOK, IllegalMoveError, Move
from engine.table import TEMPTING_PILE
from engine.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.events import Event
    from engine.moves import Group
    from engine.table import Table

_UNSEEN = 16  # marks a card of the pile that nobody saw go there
_MOST_DRAWN = 253


class BaseDeal:
    """One hand of play, which starts with every card in the stock.

    A game's `Deal` is made from its rules, the totals, the hand's number, the seat on turn and the
    stock, and has the methods that raise NotImplementedError here.
    """

    view_type: "Any" = BaseView

    def __init__(self, table: "Table", stock: bytearray) -> None:
        self.table = table
        table.stock_size = len(stock)
        self.stock = stock  # drawn from the end; only the first `stock_size` are still in it
        self.hands = [bytearray(KINDS) for _ in table.hand_sizes]
        self.aside = [b""] * len(self.hands)  # each seat's cards that lie face down
        self._pile = bytearray()  # the top card is the last

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def deal_cards(self) -> None:
            raise NotImplementedError

        def refusal(self, move: "Move") -> str | None:
            """Return why the seat on turn may not make this move, in 26 letters at most."""
            raise NotImplementedError

        def apply(self, move: "Move") -> "list[Event]":
            """Make a move that is known to be legal."""
            raise NotImplementedError

        def score_items(self, side: int) -> list[tuple[str, int]]:
            """Return a side's score for the hand, item by item. Each side has the same names."""
            raise NotImplementedError

    def begin_turn(self, events: "list[Event]") -> None:
        """Do whatever happens by itself before the draw."""

    def view(self, seat: int | None = None) -> "Any":
        """Return what a seat knows; by default the seat on turn."""
        if seat is None:
            seat = self.table.turn
        return self.view_type(self.table, seat, self.hands[seat])

    def play(self, move: "Move") -> "list[Event]":
        """Make the move for the seat on turn, or raise IllegalMoveError and change nothing."""
        reason = self.refusal(move)
        if reason:
            raise IllegalMoveError(reason)
        return self.apply(move)

    def checkpoint(self) -> "Any":
        """Return a copy of all that melds by the seat on turn can change, for `restore`."""
        return [bytes(each) for each in self._meld_counts()], self.view().melds.after(Move(MELD))

    def restore(self, checkpoint: "Any") -> None:
        """Take back the melds made since the checkpoint. No card may have been drawn since."""
        table, (counts, melds) = self.table, checkpoint
        for now, before in zip(self._meld_counts(), counts):
            now[:] = before
        melds.copy_to(table.melds_of(table.turn))
        table.hand_sizes[table.turn], table.meld_moves = sum(self.hands[table.turn]), 0

    def _meld_counts(self) -> tuple[bytearray, ...]:
        table = self.table
        return self.hands[table.turn], table.picked_up[table.turn], table.melded, table.laid_at

    def pile(self) -> list[int]:
        return [card % _UNSEEN for card in self._pile]

    def add_to_pile(self, card: int, seen: bool = True) -> None:
        table = self.table
        self._pile.append(card if seen else card + _UNSEEN)
        table.pile_seen[card] += seen
        table.pile_size += 1
        table.top = card

    def set_aside(self, seat: int, cards: "bytes | list[int]") -> None:
        self.aside[seat] = bytes(cards)
        self.table.aside_sizes[seat] = len(cards)

    def give(self, seat: int, card: int) -> None:
        self.hands[seat][card] += 1
        self.table.hand_sizes[seat] += 1

    def _referees_view(self, move: "Move") -> "Any":
        """Return the view of the seat on turn, in which a take also shows the buried cards."""
        view = self.view()
        if move.action == TAKE:
            view.pile = self._in_reach(True)
        return view

    def _in_reach(self, with_unseen: bool) -> bytearray:
        counts = bytearray(KINDS)
        for card in self._pile[-self.table.take_size() :]:
            counts[card % _UNSEEN] += with_unseen or card < _UNSEEN
        return counts

    def _next_card(self) -> int:
        self.table.stock_size -= 1
        return self.stock[self.table.stock_size]

    def _draw(self, seat: int, wanted: int, events: "list[Event]") -> int:
        """Draw up to `wanted` cards, and return how many came to the hand."""
        table, came = self.table, 0
        while came < wanted and table.stock_size:
            card = self._next_card()
            if self._receive(seat, card, events):
                events.append((CARD_DRAWN, seat, card))
                came += 1
        table.drawn[seat] = min(_MOST_DRAWN, table.drawn[seat] + came)
        return came

    def _receive(self, seat: int, card: int, events: "list[Event]") -> bool:
        """Give a seat a card. Returns False if it is a red three, which is laid out instead."""
        if card == RED_THREE and not self.table.rules.holds_red_threes():
            self.table.melds_of(seat).lay_out(card)
            events.append((THREE_LAID, seat, card))
            return False
        self.give(seat, card)
        return True

    def _pass_over(self, could_take: bool = True) -> None:
        table = self.table
        if table.pile_size:
            table.passed_over[table.turn][table.top] += 1
            if could_take:
                table.stamp(table.passed_at, table.top)
            if table.pile_size >= TEMPTING_PILE and table.melds_of(table.turn).opened:
                table.stamp(table.refused_at, table.top)

    def _play_cards(self, move: "Move", events: "list[Event]") -> None:
        """Make a take, a meld or a discard. The game decides what follows from an empty hand."""
        table = self.table
        seat = table.turn
        move.remove_from(self.hands[seat])
        move.remove_from(table.picked_up[seat])
        table.hand_sizes[seat] -= move.size() or move.action == DISCARD
        if move.action == DISCARD:
            table.discarded[seat][move.card] += 1
            table.stamp(table.thrown_at, move.card)
            self.add_to_pile(move.card)
            return
        for group in move.groups_with(table.top):
            self._lay(group, events)
        if move.action == TAKE:
            self._take_pile(events)
        else:
            table.meld_moves += 1

    def _lay(self, group: "Group", events: "list[Event]") -> None:
        table = self.table
        if table.melds_of(table.turn).add(*group):
            events.append((CANASTA_MADE, table.turn, group[0]))
        table.melded[table.turn] = True
        if group[1]:
            table.stamp(table.laid_at, group[0])

    def _take_pile(self, events: "list[Event]") -> None:
        """Move the pile to the hand, but for its top card, which has been melded."""
        table, pile = self.table, self._pile
        seat, size = table.turn, table.take_size()
        events += (TOP_TAKEN, seat, table.top), (PILE_TAKEN, seat, size)
        table.pile_seen[table.top] -= 1
        for marked in pile[-size:-1]:
            card, seen = marked % _UNSEEN, marked < _UNSEEN
            table.pile_seen[card] -= seen
            table.picked_up[seat][card] += self._receive(seat, card, events) and seen
        self._pile = pile = pile[:-size]
        table.pile_size, table.top, table.phase = len(pile), NO_CARD, TOOK
        if pile:
            table.pile_seen[pile[-1] % _UNSEEN] += pile[-1] >= _UNSEEN
            table.top = pile[-1] = pile[-1] % _UNSEEN

    def _go_out(self, events: "list[Event]") -> None:
        table = self.table
        table.phase, table.went_out = OVER, table.turn
        events.append((WENT_OUT, table.turn, 0))

    def _going_out_bonus(self, side: int) -> int:
        seat = self.table.went_out
        return 0 if seat is None or self.table.rules.side_of(seat) != side else GOING_OUT

    def _caught_with(self, side: int) -> list[int]:
        """Return each of the `hand_penalties` of a side's hands, as a negative score."""
        each = [self.view(seat).hand_penalties() for seat in self.table.rules.seats_of(side)]
        return [-sum(points) for points in zip(*each)]

    def _pass_turn(self, events: "list[Event]") -> None:
        table = self.table
        table.turn, table.phase, table.meld_moves = table.rules.seat_after(table.turn), DRAWING, 0
        self.begin_turn(events)
