from types import SimpleNamespace

from engine.cards import KINDS, NO_CARD, RED_THREE, points_of, shuffled_packs
from engine.events import CARD_DRAWN
from engine.moves import DISCARD, DRAW
from engine.phases import DRAWING, DREW, OVER


def new_deal(rules, totals, hand, turn, rng):
    stock = bytearray(card for card in shuffled_packs(1, rng) if card != RED_THREE)
    hands = [bytearray(KINDS) for _ in range(rules.players)]
    for place in range(3 * rules.players):
        hands[place % rules.players][stock.pop()] += 1
    return Deal(rules, totals, turn, hands, stock[:8])


class Deal:
    def __init__(self, rules, totals, turn, hands, stock):
        self.rules, self.hands, self.stock = rules, hands, stock
        self.table = SimpleNamespace(totals=totals, turn=turn, phase=DRAWING, went_out=None)
        vars(self.table).update(stock_size=len(stock), pile_size=0, top=NO_CARD, frozen=False)
        self.table.hand_sizes = list(map(sum, hands))

    def view(self, seat=None):
        seat = self.table.turn if seat is None else seat
        view = SimpleNamespace(table=self.table, seat=seat, side=self.rules.side_of(seat))
        vars(view).update(phase=self.table.phase, hand=self.hands[seat], may_go_out=True)
        view.hand_size = sum(view.hand)
        return view

    def refusal(self, move):
        if self.table.phase == DRAWING:
            return None if move.action == DRAW else "Draw first"
        held = move.action == DISCARD and self.view().hand[move.card]
        return None if held and self.table.phase == DREW else "Discard a card you hold"

    def apply(self, move):
        table, hand = self.table, self.view().hand
        if move.action == DRAW:
            table.stock_size, table.phase = table.stock_size - 1, DREW
            hand[self.stock[table.stock_size]] += 1
            return [(CARD_DRAWN, table.turn, self.stock[table.stock_size])]
        hand[move.card] -= 1
        table.top, table.pile_size = move.card, table.pile_size + 1
        table.turn = self.rules.seat_after(table.turn)
        table.phase = DRAWING if table.stock_size else OVER
        return []

    def goes_out(self, move):
        return False

    def score_items(self, side):
        held = sum(points_of(self.hands[seat]) for seat in self.rules.seats_of(side))
        return [("Held", -held * self.rules.stake)]

    def canastas(self, side):
        return 0
