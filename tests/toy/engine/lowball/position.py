from engine.games.lowball.deal import Deal

from engine.cards import KINDS, LETTERS
from engine.moves import IllegalMoveError
from engine.notation import format_counts, parse_cards


class Position:
    def __init__(self, deal):
        self.deal = deal

    def play(self, move):
        if reason := self.deal.refusal(move):
            raise IllegalMoveError(reason)
        self.deal.apply(move)

    def as_data(self):
        stock = reversed(self.deal.stock[: self.deal.table.stock_size])
        hands = list(map(format_counts, self.deal.hands))
        cards = "".join(LETTERS[card] for card in stock)
        return {"turn": self.deal.table.turn, "hands": hands, "stock": cards}


position_of = Position


def read_position(rules, data):
    hands = [bytearray(map(parse_cards(text).count, range(KINDS))) for text in data["hands"]]
    stock = bytearray(reversed(parse_cards(data["stock"])))
    return Position(Deal(rules, [0] * rules.sides, data["turn"], hands, stock))
