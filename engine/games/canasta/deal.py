"""One hand of Canasta: the deal, the frozen pile, and going out concealed."""

from engine.cards import TWO
from engine.deal import BaseDeal
from engine.events import PILE_FROZEN
from engine.games.canasta.melds import Melds
from engine.games.canasta.referee import refusal
from engine.games.canasta.view import View
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, DRAWING, DREW, OVER, TAKE
from engine.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.events import Event
    from engine.games.canasta.rules import Rules
    from engine.moves import Group, Move

GOING_OUT_CONCEALED = 200
ITEMS = ("Melded", "Natural", "Mixed", "Red 3s", "Went out", "In hand")


class Deal(BaseDeal):
    view_type = View

    def __init__(
        self, rules: "Rules", totals: list[int], hand: int, turn: int, stock: bytearray
    ) -> None:
        super().__init__(Table(rules, Melds, totals, hand, turn), stock)
        self.rules = rules
        self.concealed = False  # how the hand was gone out of
        self._unconcealed = False  # whether this turn can no longer go out concealed
        self._new_ranks = 0  # a bit for each meld begun this turn

    def deal_cards(self) -> None:
        table, rules = self.table, self.rules
        for place in range(rules.players):
            self._draw(rules.seat_after(table.turn, place), rules.deal, [])
        while table.top >= TWO:  # no card yet, a wild or a red three
            self.add_to_pile(self._next_card())

    def add_to_pile(self, card: int, seen: bool = True) -> None:
        super().add_to_pile(card, seen)
        self.table.frozen = self.table.frozen or card >= TWO

    def refusal(self, move: "Move") -> str | None:
        return refusal(self._referees_view(move), move)

    def score_items(self, side: int) -> list[tuple[str, int]]:
        out = self._going_out_bonus(side)
        ending = [GOING_OUT_CONCEALED if out and self.concealed else out] + self._caught_with(side)
        return list(zip(ITEMS, self.table.melds[side].score_items() + ending))

    def apply(self, move: "Move") -> "list[Event]":
        table, rules = self.table, self.rules
        seat, was_frozen = table.turn, table.frozen
        events: list[Event] = []
        if table.phase == DRAWING:
            self._unconcealed, self._new_ranks = bool(table.melded[seat]), 0
        if move.action == DRAW:
            self._pass_over(table.pile_size > 1 or rules.take_single)
            table.phase = DREW if self._draw(seat, rules.draw, events) else OVER
            return events
        self._play_cards(move, events)
        table.frozen = table.frozen and move.action != TAKE
        if table.frozen and not was_frozen:
            events.append((PILE_FROZEN, seat, move.card))
        if not table.hand_sizes[seat]:
            self._go_out(events)
            self.concealed = not self._unconcealed and any(
                size >= CANASTA and self._new_ranks >> rank & 1
                for rank, size in enumerate(table.melds_of(seat).size)
            )
        elif move.action == DISCARD:
            if table.stock_size or rules.play_on:
                self._pass_turn(events)
            else:
                table.phase = OVER
        return events

    def checkpoint(self) -> "Any":
        return super().checkpoint(), self._unconcealed, self._new_ranks

    def restore(self, checkpoint: "Any") -> None:
        shared, self._unconcealed, self._new_ranks = checkpoint
        super().restore(shared)

    def _lay(self, group: "Group", events: "list[Event]") -> None:
        if not self.table.melds_of(self.table.turn).size[group[0]]:
            self._new_ranks |= 1 << group[0]
        elif not self._new_ranks >> group[0] & 1:
            self._unconcealed = True
        super()._lay(group, events)
