"""One hand of Modern: the deal, the threes, the talons, and the score."""

from engine.cards import BLACK_THREE, RED_THREE
from engine.deal import BaseDeal
from engine.events import ASIDE_SET, ASIDE_TAKEN, THREE_LAID
from engine.games.modern.referee import refusal
from engine.games.modern.specials import DREAM, special_hand
from engine.games.modern.view import ModernTable, View, lays_a_natural
from engine.moves import DISCARD, DRAW, DREW, OVER, SHOW, THREE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.events import Event
    from engine.games.modern.rules import Rules
    from engine.moves import Move

DEALT = 13
TALON = 4  # one fewer if the other side has opened
_ITEMS = "Melded,Threes,Mixed,Natural,Sevens,Pure aces,Wilds,Went out,In hand,7s held,Aces held"


class Deal(BaseDeal):
    table: ModernTable
    view_type = View

    def __init__(
        self, rules: "Rules", totals: list[int], hand: int, turn: int, stock: bytearray
    ) -> None:
        super().__init__(ModernTable(rules, totals, hand, turn), stock)

    def deal_cards(self) -> None:
        rules = self.table.rules
        for place in range(rules.players):
            self._draw(rules.seat_after(self.table.turn, place), DEALT, [])
        self.begin_turn([])

    def refusal(self, move: "Move") -> str | None:
        return refusal(self._referees_view(move), move)

    def score_items(self, side: int) -> list[tuple[str, int]]:
        table, ending = self.table, [self._going_out_bonus(side)] + self._caught_with(side)
        items = list(zip(_ITEMS.split(","), table.melds[side].score_items() + ending))
        if not table.shown:
            return items
        points, special = table.shown
        if side == table.rules.side_of(table.turn):
            return [(special, points)] + [(name, 0) for name, _ in items]
        return [(special, 0)] + items

    def begin_turn(self, events: "list[Event]") -> None:
        table = self.table
        seat, talon = table.turn, self.aside[table.turn]
        table.earned_talon = table.laid_natural = False
        if talon:
            self.set_aside(seat, b"")
            events.append((ASIDE_TAKEN, seat, len(talon)))
            for card in talon:
                self.give(seat, card)
        self._draw_and_settle(0, events)

    def apply(self, move: "Move") -> "list[Event]":
        table = self.table
        events: list[Event] = []
        if move.action == DRAW:
            self._pass_over()
            table.phase = DREW
            self._draw_and_settle(table.rules.draw, events)
        elif move.action == THREE:
            self._lay_out_three(events)
            self._draw_and_settle(1, events)
        elif move.action == SHOW:
            table.phase = OVER
            table.shown = shown = special_hand(self.hands[table.turn], table.rules.specials)
            if shown and shown[0] == DREAM:
                table.outright = table.rules.side_of(table.turn)
        else:
            table.earned_talon |= table.earns_talon(table.melds_of(table.turn), move)
            table.laid_natural |= lays_a_natural(move)
            self._play_cards(move, events)
            if move.action == DISCARD:
                self._end_turn(events)
        return events

    def checkpoint(self) -> "Any":
        return super().checkpoint(), self.table.earned_talon, self.table.laid_natural

    def restore(self, checkpoint: "Any") -> None:
        shared, self.table.earned_talon, self.table.laid_natural = checkpoint
        super().restore(shared)

    def _draw_and_settle(self, owed: int, events: "list[Event]") -> None:
        """Draw, lay out the threes that may not be kept, and replace them until none has to go."""
        table = self.table
        hand = self.hands[table.turn]
        kept = table.rules.specials > 0 and not table.melds_of(table.turn).opened
        while True:
            came = self._draw(table.turn, owed, events)
            drew_the_last = came and not table.stock_size
            if came < owed or (drew_the_last and self.stock[0] in (BLACK_THREE, RED_THREE)):
                table.phase = OVER
                return
            owed = hand[BLACK_THREE] + hand[RED_THREE] - kept
            if owed <= 0:
                return
            for _ in range(owed):
                self._lay_out_three(events)

    def _lay_out_three(self, events: "list[Event]") -> None:
        table = self.table
        seat = table.turn
        three = RED_THREE if self.hands[seat][RED_THREE] else BLACK_THREE
        self.hands[seat][three] -= 1
        table.hand_sizes[seat] -= 1
        table.melds_of(seat).lay_out(three)
        events.append((THREE_LAID, seat, three))

    def _end_turn(self, events: "list[Event]") -> None:
        table, view = self.table, self.view()
        if not view.hand_size and not view.melds.going_out_refusal():
            self._go_out(events)
            return
        if view.is_talon_due():
            size = TALON - table.melds[1 - view.side].opened
            self.set_aside(view.seat, [self._next_card() for _ in range(size)])
            events.append((ASIDE_SET, view.seat, size))
        self._pass_turn(events)
