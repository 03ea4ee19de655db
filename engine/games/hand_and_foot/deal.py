"""One hand of Hand and Foot: the deal, the foot, and the score."""

from engine.cards import RED_THREE, TWO
from engine.deal import BaseDeal
from engine.events import ASIDE_TAKEN
from engine.games.hand_and_foot.referee import refusal
from engine.games.hand_and_foot.view import FootTable, View
from engine.moves import DISCARD, DRAW, DRAWING, DREW, OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.events import Event
    from engine.games.hand_and_foot.rules import Rules
    from engine.moves import Move

_ITEMS = "Melded,Clean,Clean 7s,Dirty,Wild,Red 3s,Went out,In hand,In foot,Red held"


class Deal(BaseDeal):
    table: FootTable
    view_type = View

    def __init__(
        self, rules: "Rules", totals: list[int], hand: int, turn: int, stock: bytearray
    ) -> None:
        super().__init__(FootTable(rules, totals, hand, turn), stock)

    def deal_cards(self) -> None:
        table, rules, stock = self.table, self.table.rules, self.stock
        for place in range(rules.players):
            seat = rules.seat_after(table.turn, place)
            self.set_aside(seat, [self._next_card() for _ in range(rules.deal)])
            self._draw(seat, rules.deal, [])
        top = table.stock_size - 1
        while stock[top] >= TWO:  # a wild or a red three goes to the bottom
            stock[0], stock[1 : top + 1] = stock[top], stock[:top]
        self.add_to_pile(self._next_card())

    def add_to_pile(self, card: int, seen: bool = True) -> None:
        super().add_to_pile(card, seen)
        self._note_reach()

    def refusal(self, move: "Move") -> str | None:
        return refusal(self.view(), move)

    def score_items(self, side: int) -> list[tuple[str, int]]:
        rules = self.table.rules
        in_hands, red_threes = self._caught_with(side)
        in_feet = 0
        for seat in rules.seats_of(side):
            for card in self.aside[seat]:
                in_feet -= rules.values_of_cards[card]
                red_threes -= rules.red_three_fine() * (card == RED_THREE)
        ending = [self._going_out_bonus(side), in_hands, in_feet, red_threes]
        return list(zip(_ITEMS.split(","), self.table.melds[side].score_items() + ending))

    def apply(self, move: "Move") -> "list[Event]":
        table = self.table
        seat = table.turn
        events: list[Event] = []
        if table.phase == DRAWING:
            table.played_foot[seat] = not self.aside[seat]
        if move.action == DRAW:
            self._pass_over()
            came = table.stock_size >= table.rules.draw and self._draw(
                seat, table.rules.draw, events
            )
            table.phase = DREW if came == table.rules.draw else OVER
            return events
        self._play_cards(move, events)
        if not table.hand_sizes[seat]:
            if self.aside[seat]:
                table.played_foot[seat] = move.action != DISCARD
                self._pick_up_foot(events)
            else:
                self._go_out(events)
        if move.action == DISCARD and table.phase != OVER:
            self._pass_turn(events)
        return events

    def _take_pile(self, events: "list[Event]") -> None:
        super()._take_pile(events)
        self._note_reach()

    def _note_reach(self) -> None:
        if self.table.rules.take:
            self.table.in_reach = self._in_reach(False)

    def _pick_up_foot(self, events: "list[Event]") -> None:
        table = self.table
        seat, foot = table.turn, self.aside[table.turn]
        self.set_aside(seat, b"")
        events.append((ASIDE_TAKEN, seat, len(foot)))
        owed = sum(not self._receive(seat, card, events) for card in foot)
        table.meld_moves = 0
        if self._draw(seat, owed, events) < owed:
            table.phase = OVER
