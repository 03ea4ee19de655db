"""Hand and Foot a second time, over strings of cards.

Written from the text of the rules and sharing nothing with the engine, so that a slip in one
shows as a difference from the other. It trusts the position it is given.
"""

from collections import Counter
from copy import copy

from tests.second_referee import NATURALS, POINTS, WILDS, IllegalMoveError, require, wilds, without

PRESET = {
    "deal": 13,
    "deals": 4,
    "take": 7,
    "closed": True,
    "wild_books": True,
    "clean": 2,
    "dirty": 2,
    "more_wilds": False,
    "red_fine": False,
    "must_discard": False,
    "open_1": 50,
    "open_2": 90,
    "open_3": 120,
    "open_4": 150,
    "fives": 7,
    "red_cost": 500,
    "black_cost": 5,
    "open_first": False,
    "sevens": 500,
}
BONUS = {"clean": 500, "dirty": 300, "wild": 1500}


def rank_of(cards):
    return next((card for card in cards if card not in WILDS), "W")


def kind_of(book):
    return "wild" if rank_of(book) == "W" else "dirty" if wilds(book) else "clean"


def books(melds):
    return Counter(kind_of(meld) for meld in melds if len(meld) >= 7)


def check_meld(rules, rank, cards):
    require(len(cards) >= 3, "too short")
    require(len(cards) <= 7 or not rules["closed"], "past seven")
    if rank == "W":
        require(rules["wild_books"], "no wild books")
        require(wilds(cards) == len(cards), "no meld")
        return
    naturals, wild = cards.count(rank), wilds(cards)
    require(rank in NATURALS and naturals + wild == len(cards), "no meld")
    require(wild <= 3, "four wilds")
    require(naturals > wild if rules["more_wilds"] else naturals >= 2 * wild, "too few naturals")


def read_groups(words):
    groups = [word.partition(":")[::2] for word in words]
    require(all(len(rank) == 1 and cards for rank, cards in groups), "unreadable")
    return groups


class Table:
    """One hand in play. `after` gives the next state and leaves this one as it was."""

    def __init__(self, rules, position):
        players = rules.get("players", 4)
        self.rules = PRESET | rules
        self.sides = sides = rules.get("sides", 3 if players == 3 else 2)
        self.turn = position.get("turn", 0)
        self.totals = position.get("totals", [0] * sides)
        self.deal_number = position.get("deal_number", 1)
        self.hands = list(position["hands"])
        self.feet = list(position.get("feet", [""] * players))
        picked_up = [seat for seat in range(players) if not self.feet[seat]]
        self.played_foot = set(position.get("played_foot", picked_up))
        self.melds = [melds.split() for melds in position.get("melds", [""] * sides)]
        self.red_threes = list(position.get("red_threes", [0] * sides))
        opened = [seat for seat in range(players) if self.melds[seat % sides]]
        self.melded = set(position.get("melded", opened))
        self.pile = position["pile"]
        self.stock = position["stock"]
        self.began_with = None
        self.ending = None

    @property
    def side(self):
        return self.turn % self.sides

    @property
    def hand(self):
        return self.hands[self.turn]

    @property
    def foot(self):
        return self.feet[self.turn]

    @property
    def ours(self):
        return self.melds[self.side]

    def minimum(self):
        return self.rules[f"open_{min(self.deal_number, 4)}"]

    def growing(self, rank):
        """Our meld that a group of this rank would join, or "" if it would start one."""
        for meld in self.ours:
            if rank_of(meld) == rank and not (self.rules["closed"] and len(meld) == 7):
                return meld
        return ""

    def after(self, move):
        """The state that the move leads to; raises IllegalMoveError with the rule it breaks."""
        require(not self.ending, "over")
        table = copy(self)
        table.hands, table.feet = list(self.hands), list(self.feet)
        table.melds = [list(melds) for melds in self.melds]
        table.red_threes = list(self.red_threes)
        match move.split():
            case ["draw"]:
                table.draw()
            case ["take", *words]:
                table.take(read_groups(words))
            case ["meld", *words] if words:
                require(self.began_with, "out of order")
                table.lay(read_groups(words))
            case ["discard", card] if len(card) == 1:
                table.discard(card)
            case _:
                raise IllegalMoveError("unreadable")
        return table

    def begin(self, how):
        require(not self.began_with, "out of order")
        self.began_with = how
        if not self.foot:
            self.played_foot = self.played_foot | {self.turn}

    def receive(self, cards):
        while cards:
            reds = 0 if self.rules["red_fine"] else cards.count("r")
            self.hands[self.turn] += cards.replace("r", "", reds)
            self.red_threes[self.side] += reds
            cards, self.stock = self.stock[:reds], self.stock[reds:]
            if len(cards) < reds:
                self.ending = "no replacement"

    def draw(self):
        self.begin("draw")
        if len(self.stock) < 2:
            self.ending = "short stock"
            return
        cards, self.stock = self.stock[:2], self.stock[2:]
        self.receive(cards)

    def take(self, groups):
        self.begin("take")
        require(self.pile, "empty pile")
        require(self.ours or not self.rules["open_first"], "open first")
        top = self.pile[-1]
        require(top not in "br", "three on top")
        require(top in NATURALS or self.rules["wild_books"], "wild on top")
        own = [index for index, (rank, _) in enumerate(groups) if rank == rank_of(top)]
        require(sum(groups[index][1].count(top) for index in own) >= 2, "no pair")
        count = self.rules["take"] or len(self.pile)
        self.pile, taken = self.pile[:-count], self.pile[-count:]
        self.lay(groups, top, own[-1], taken[:-1])

    def lay(self, groups, top="", top_joins=None, gained=""):
        from_hand = "".join(cards for _, cards in groups)
        self.hands[self.turn] = without(self.hand, from_hand) + gained
        opening, laid = not self.ours, {}
        for index, (rank, cards) in enumerate(groups):
            if rank in laid:
                require(self.rules["closed"] and len(laid[rank]) == 7, "named twice")
            there = self.growing(rank)
            laid[rank] = there + cards + (top if index == top_joins else "")
            check_meld(self.rules, rank, laid[rank])
            if there:
                self.ours.remove(there)
            self.ours.append(laid[rank])
        require(not opening or self.points(from_hand + top) >= self.minimum(), "minimum")
        self.melded = self.melded | {self.turn}
        if not self.foot and len(self.hand) < 2:
            self.check_may_go_out()
            require(self.hand or not self.rules["must_discard"], "must discard")
        if not self.hand:
            self.played_foot = self.played_foot | {self.turn}
            self.hand_emptied()

    def check_may_go_out(self):
        have = books(self.ours)
        require(have["clean"] >= self.rules["clean"], "clean books")
        require(have["dirty"] >= self.rules["dirty"], "dirty books")
        require(have["wild"] or not self.rules["wild_books"], "wild book")
        partners = set(range(self.side, len(self.hands), self.sides)) - {self.turn}
        require(partners <= self.played_foot, "partner's foot")

    def hand_emptied(self):
        if not self.foot:
            self.ending = "out"
            return
        cards, self.feet[self.turn] = self.foot, ""
        self.receive(cards)

    def discard(self, card):
        require(self.began_with, "out of order")
        self.hands[self.turn] = without(self.hand, card)
        self.pile += card
        if not self.hand:
            self.hand_emptied()
        if not self.ending:
            self.turn = (self.turn + 1) % len(self.hands)
            self.began_with = None

    def points(self, cards):
        values = POINTS | dict.fromkeys("456789"[: self.rules["fives"] - 3], 5)
        values["r"] = self.rules["red_cost"] if self.rules["red_fine"] else 100
        values["b"] = self.rules["black_cost"]
        return sum(values[card] for card in cards)

    def score(self, side):
        caught = "".join(self.hands[side :: self.sides] + self.feet[side :: self.sides])
        score = self.points("".join(self.melds[side])) - self.points(caught)
        score += sum(BONUS[kind] * count for kind, count in books(self.melds[side]).items())
        sevens = [meld for meld in self.melds[side] if len(meld) >= 7 and set(meld) == {"7"}]
        score += (self.rules["sevens"] - BONUS["clean"]) * len(sevens)
        score += 100 * self.red_threes[side]
        return score + (100 if self.ending == "out" and side == self.side else 0)

    def scores(self):
        return [self.score(side) for side in range(self.sides)] if self.ending else None

    def position(self):
        return {
            "turn": self.turn,
            "totals": self.totals,
            "deal_number": self.deal_number,
            "hands": self.hands,
            "feet": self.feet,
            "played_foot": sorted(self.played_foot),
            "melds": [" ".join(melds) for melds in self.melds],
            "red_threes": self.red_threes,
            "melded": sorted(self.melded),
            "pile": self.pile,
            "stock": self.stock,
        }
