"""One hand of play, hidden cards included. Only `play` changes it."""

from engine.cards import HOLDABLE, KINDS, NO_CARD, RED_THREE, TWO, shuffled_packs
from engine.events import (
    CANASTA_MADE,
    CARD_DRAWN,
    PILE_FROZEN,
    PILE_TAKEN,
    THREE_LAID,
    TOP_TAKEN,
    WENT_OUT,
)
from engine.games.canasta.melds import CANASTA
from engine.games.canasta.referee import goes_out, refusal
from engine.games.canasta.scoring import ITEMS, itemised_score
from engine.games.canasta.table import TEMPTING_PILE, Table
from engine.games.canasta.view import View
from engine.moves import DISCARD, DRAW, TAKE, IllegalMoveError
from engine.phases import DRAWING, DREW, OVER, TOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.events import Event
    from engine.games.canasta.rules import Rules
    from engine.moves import Group, Move
    from engine.rng import Rng


def new_deal(rules: "Rules", totals: list[int], hand: int, turn: int, rng: "Rng") -> "Deal":
    deal = Deal(rules, totals, turn, shuffled_packs(rules.packs, rng))
    deal.deal_cards()
    return deal


class Deal:
    """Starts with every card in the stock; `deal_cards` sets the hand up."""

    def __init__(self, rules: "Rules", totals: list[int], turn: int, stock: bytearray) -> None:
        self.table = Table(rules, totals, turn)
        self.table.stock_size = len(stock)
        self.stock = stock  # drawn from the end; only the first `stock_size` are still in it
        self.hands = [bytearray(KINDS) for _ in range(rules.players)]
        self.pile = bytearray(KINDS)
        self._unconcealed = False  # whether this turn can no longer go out concealed
        self._new_ranks = 0  # a bit for each meld begun this turn

    def deal_cards(self) -> None:
        table, rules = self.table, self.table.rules
        for place in range(rules.players):
            self._draw(rules.seat_after(table.turn, place), rules.deal, [])
        while table.top >= TWO:  # no card yet, a wild or a red three
            table.stock_size -= 1
            self.add_to_pile(self.stock[table.stock_size])

    def add_to_pile(self, card: int, seen: bool = True) -> None:
        table = self.table
        self.pile[card] += 1
        table.pile_seen[card] += seen
        table.pile_size += 1
        table.top = card
        table.frozen = table.frozen or card >= TWO

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default the seat on turn."""
        if seat is None:
            seat = self.table.turn
        return View(self.table, seat, self.hands[seat])

    def refusal(self, move: "Move") -> str | None:
        view = self.view()
        view.pile = self.pile  # the referee knows the buried cards too
        return refusal(view, move)

    def goes_out(self, move: "Move") -> bool:
        return goes_out(self.view(), move)

    def score_items(self, side: int) -> list[tuple[str, int]]:
        return list(zip(ITEMS, itemised_score(self.table, self.hands, side)))

    def canastas(self, side: int) -> int:
        return self.table.melds[side].canastas

    def play(self, move: "Move") -> "list[Event]":
        """Make the move for the seat on turn, or raise IllegalMoveError and change nothing."""
        reason = self.refusal(move)
        if reason:
            raise IllegalMoveError(reason)
        return self.apply(move)

    def apply(self, move: "Move") -> "list[Event]":
        """Make a move that is already known to be legal."""
        table = self.table
        seat = table.turn
        events: list[Event] = []
        if table.phase == DRAWING:
            self._unconcealed = bool(table.melded[seat])
            self._new_ranks = table.meld_moves = 0
        if move.action == DRAW:
            if table.pile_size:
                self._pass_over()
            table.phase = DREW if self._draw(seat, table.rules.draw, events) else OVER
            return events
        move.remove_from(self.hands[seat])
        move.remove_from(table.picked_up[seat])
        if move.action == DISCARD:
            table.hand_sizes[seat] -= 1
            table.discarded[seat][move.card] += 1
            table.stamp(table.thrown_at, move.card)
            was_frozen = table.frozen
            self.add_to_pile(move.card)
            if table.frozen and not was_frozen:
                events.append((PILE_FROZEN, seat, move.card))
        else:
            table.hand_sizes[seat] -= move.size()
            for group in move.groups:
                self._lay(group, events)
            if move.action == TAKE:
                self._take_pile(events)
            else:
                table.meld_moves += 1
        if not table.hand_sizes[seat]:
            self._go_out()
            events.append((WENT_OUT, seat, 0))
        elif move.action == DISCARD:
            self._end_turn()
        return events

    def _pass_over(self) -> None:
        table = self.table
        table.passed_over[table.turn][table.top] += 1
        if table.pile_size > 1 or table.rules.take_single:
            table.stamp(table.passed_at, table.top)
        if table.pile_size >= TEMPTING_PILE and table.melds_of(table.turn).opened:
            table.stamp(table.refused_at, table.top)

    def _draw(self, seat: int, wanted: int, events: "list[Event]") -> int:
        """Draw up to `wanted` cards, laying out red threes; return how many came to the hand."""
        table = self.table
        came = 0
        while came < wanted and table.stock_size:
            table.stock_size -= 1
            card = self.stock[table.stock_size]
            if card == RED_THREE:
                table.melds_of(seat).red_threes += 1
                events.append((THREE_LAID, seat, card))
            else:
                self.hands[seat][card] += 1
                events.append((CARD_DRAWN, seat, card))
                came += 1
        table.hand_sizes[seat] += came
        table.drawn[seat] += came
        return came

    def _lay(self, group: "Group", events: "list[Event]") -> None:
        table, rank = self.table, group[0]
        melds = table.melds_of(table.turn)
        if not melds.size[rank]:
            self._new_ranks |= 1 << rank
        elif not self._new_ranks >> rank & 1:
            self._unconcealed = True
        if melds.add(*group):
            events.append((CANASTA_MADE, table.turn, rank))
        table.melded[table.turn] = True
        if group[1]:
            table.stamp(table.laid_at, rank)

    def _take_pile(self, events: "list[Event]") -> None:
        table, pile = self.table, self.pile
        seat, seen = table.turn, table.pile_seen
        events += (TOP_TAKEN, seat, table.top), (PILE_TAKEN, seat, table.pile_size)
        self._lay((table.top, 1, 0, 0), events)
        pile[table.top] -= 1
        seen[table.top] -= 1
        hand, picked_up = self.hands[seat], table.picked_up[seat]
        for card in HOLDABLE:
            hand[card] += pile[card]
            picked_up[card] += seen[card]
        table.hand_sizes[seat] = sum(hand)
        table.melds_of(seat).red_threes += pile[RED_THREE]
        events += [(THREE_LAID, seat, RED_THREE)] * pile[RED_THREE]
        pile[:] = seen[:] = bytes(KINDS)
        table.pile_size = 0
        table.top = NO_CARD
        table.frozen = False
        table.phase = TOOK

    def _go_out(self) -> None:
        table = self.table
        table.phase = OVER
        table.went_out = table.turn
        sizes = table.melds_of(table.turn).size
        table.concealed = not self._unconcealed and any(
            size >= CANASTA and self._new_ranks >> rank & 1 for rank, size in enumerate(sizes)
        )

    def _end_turn(self) -> None:
        table = self.table
        if table.stock_size or table.rules.play_on:
            table.turn = table.rules.seat_after(table.turn)
            table.phase = DRAWING
        else:
            table.phase = OVER
