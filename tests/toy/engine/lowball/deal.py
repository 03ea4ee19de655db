from engine.games.lowball.referee import refusal

from engine.cards import RED_THREE
from engine.deal import BaseDeal
from engine.melds import BaseMelds
from engine.moves import DRAW, DREW, OVER
from engine.table import Table


class Melds(BaseMelds):
    def score_items(self):
        return []


class Deal(BaseDeal):
    def __init__(self, rules, totals, hand, turn, stock):
        super().__init__(Table(rules, Melds, totals, hand, turn), stock)

    def deal_cards(self):
        players = self.table.rules.players
        self.stock = bytearray(card for card in self.stock if card != RED_THREE)
        self.table.stock_size = 8 + 3 * players
        for seat in range(players):
            self._draw(seat, 3, [])

    def refusal(self, move):
        return refusal(self.view(), move)

    def apply(self, move):
        table, events = self.table, []
        if move.action == DRAW:
            self._draw(table.turn, 1, events)
            table.phase = DREW
        else:
            self._play_cards(move, events)
            self._pass_turn(events)
            table.phase = table.phase if table.stock_size else OVER
        return events

    def score_items(self, side):
        return [("Held", self._caught_with(side)[0] * self.table.rules.stake)]
