"""Modern American Canasta a second time, over strings of cards.

Written from the text of the rules and sharing nothing with the engine, so that a slip in one
shows as a difference from the other. It trusts the position it is given.
"""

from collections import Counter
from copy import copy

from tests.second_referee import (
    NATURALS,
    WILDS,
    IllegalMoveError,
    points,
    read_groups,
    require,
    wilds,
    without,
)

PRESET = {
    "target": 8500,
    "specials": 4,
    "rule_of_five": True,
    "wild_opening": True,
    "splash": True,
    "dead_for_both": True,
    "finish_first": False,
    "draw": 1,
    "take_talon": True,
}
THREES = (0, 100, 300, 500, 1000)
PAGAT = {"straight": 3000, "pairs": 2500, "wild pairs": 2000, "garbage": 2000}
LEAGUE = PAGAT | {
    "garbage": 3000,
    "Miami pairs": 2500,
    "zip code": 2500,
    "blast off": 3000,
    "triples": 3500,
    "quads": 3500,
    "dream four": 8500,
    "dream five": 8500,
}


def rank_of(cards):
    return next((card for card in cards if card not in WILDS), "W")


def naturals_in(cards):
    return [card for card in cards if card in NATURALS]


def threes_in(cards):
    """Red before black, which is the order they leave a hand in."""
    return "r" * cards.count("r") + "b" * cards.count("b")


def canastas(melds):
    return sum(len(meld) == 7 for meld in melds.values())


def is_risky(meld):
    return rank_of(meld) in "7W" or set(meld) == {"A"}


def check_meld(rank, cards):
    require(len(cards) >= 3, "too short")
    require(len(cards) <= 7, "past seven")
    if rank == "W":
        require(wilds(cards) == len(cards), "no meld")
        return
    require(rank in NATURALS and cards.count(rank) + wilds(cards) == len(cards), "no meld")
    require(cards.count(rank) >= 2, "one natural")
    require(wilds(cards) <= 2, "three wilds")
    require(rank != "7" or not wilds(cards), "wild in sevens")


def special_hands(hand, specials):
    """The value of each row that the hand fits."""
    if len(hand) != 14 or not specials:
        return {}
    natural = sorted(Counter(naturals_in(hand)).values(), reverse=True)
    wild = sorted(Counter(card for card in hand if card in WILDS).values(), reverse=True)
    groups = sorted(natural + wild, reverse=True)
    sevens_and_aces = "7" in hand and "A" in hand
    wild_pair = wild == [2] and ("2" in hand or specials == 11)
    # Every shape but the straight adds up to 14, and so has no room for a three.
    fits = {
        "straight": groups == [1] * 13,
        "pairs": natural == [2] * 7,
        "wild pairs": natural == [2] * 6 and sevens_and_aces and wild_pair,
        "garbage": natural == [4, 4, 3, 3],
        "Miami pairs": natural == [2] * 5 and sevens_and_aces and wild == [2, 2],
        "zip code": groups == [4, 3, 3, 2, 2],
        "blast off": groups == [5, 4, 3, 2],
        "triples": natural == [3, 3, 3, 3] and wild == [2],
        "quads": natural == [4, 4, 4] and wild == [2],
        "dream four": natural == [5, 5] and wild == [4],
        "dream five": natural == [5, 4] and sum(wild) == 5,
    }
    values = LEAGUE if specials == 11 else PAGAT
    return {name: value for name, value in values.items() if fits[name]}


def bonus(meld):
    jokers = meld.count("*")
    if len(meld) < 7:
        if rank_of(meld) == "W":
            return -2500 if jokers == 4 else -2000
        return -2500 if is_risky(meld) else 0
    if rank_of(meld) == "W":
        return {0: 3000, 4: 2500}.get(jokers, 2000)
    return 2500 if is_risky(meld) else 300 if wilds(meld) else 500


class Table:
    """One hand in play. `after` gives the next state and leaves this one as it was."""

    def __init__(self, rules, position):
        is_league = rules.get("preset") == "modern-league"
        self.rules = PRESET | ({"specials": 11, "take_talon": False} if is_league else {}) | rules
        self.turn = position.get("turn", 0)
        self.totals = position.get("totals", [0, 0])
        self.hands = list(position["hands"])
        self.talons = list(position.get("talons", [""] * len(self.hands)))
        self.threes = list(position.get("threes", ["", ""]))
        self.melds = [
            {rank_of(meld): meld for meld in melds.split()}
            for melds in position.get("melds", ["", ""])
        ]
        self.pile = position["pile"]
        self.stock = position["stock"]
        self.ending = None
        self.begin_turn()

    @property
    def side(self):
        return self.turn % 2

    @property
    def hand(self):
        return self.hands[self.turn]

    @property
    def ours(self):
        return self.melds[self.side]

    @property
    def theirs(self):
        return self.melds[1 - self.side]

    def minimum(self):
        total = self.totals[self.side]
        return 125 if total < 3000 else 155 if total < 5000 else 180

    def closed(self, rank, side):
        sides = (0, 1) if self.rules["dead_for_both"] else (side,)
        return rank != "W" and any(len(self.melds[each].get(rank, "")) == 7 for each in sides)

    def talon_due(self):
        return self.opened_now and len(self.stock) >= 9

    def unfinished(self):
        short = any(is_risky(meld) and len(meld) < 7 for meld in self.ours.values())
        return self.rules["finish_first"] and short

    def may_go_out(self):
        return canastas(self.ours) >= 2 and not self.unfinished()

    def after(self, move):
        """The state that the move leads to; raises IllegalMoveError with the rule it breaks."""
        require(not self.ending, "over")
        table = copy(self)
        table.hands, table.talons = list(self.hands), list(self.talons)
        table.melds, table.threes = list(self.melds), list(self.threes)
        match move.split():
            case ["draw"]:
                table.draw()
            case ["three"]:
                require(threes_in(self.hand), "no three")
                table.lay_out(threes_in(self.hand))
                table.shed_threes()
            case ["show"]:
                table.show()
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

    def begin_turn(self):
        self.began_with = None
        self.opened_now = self.melded_natural = False
        self.hands[self.turn] += self.talons[self.turn]
        self.talons[self.turn] = ""
        self.shed_threes()

    def shed_threes(self):
        kept = 1 if self.rules["specials"] and not self.ours else 0
        while not self.ending and len(threes := threes_in(self.hand)) > kept:
            self.lay_out(threes[: len(threes) - kept])

    def lay_out(self, threes):
        self.hands[self.turn] = without(self.hand, threes)
        self.threes[self.side] += threes
        for _ in threes:
            if not self.ending:
                self.draw_card()

    def draw_card(self):
        if not self.stock:
            self.ending = "empty stock"
            return
        card, self.stock = self.stock[0], self.stock[1:]
        self.hands[self.turn] += card
        if card in "rb" and not self.stock:
            self.ending = "last three"

    def draw(self):
        require(not self.began_with, "out of order")
        self.began_with = "draw"
        for _ in range(self.rules["draw"]):
            self.draw_card()
        self.shed_threes()

    def show(self):
        require(self.began_with == "draw", "out of order")
        require(special_hands(self.hand, self.rules["specials"]), "not special")
        require(not self.ours, "shown after opening")
        self.ending = "shown"

    def take(self, groups):
        require(not self.began_with, "out of order")
        require(self.pile, "empty pile")
        buried, top = self.pile[:-1], self.pile[-1]
        require(top in NATURALS, "wild on top")
        require(groups.get(top, "").count(top) >= 2, "no pair")
        self.began_with, self.pile = "take", ""
        self.lay(groups, top, buried)

    def lay(self, groups, top="", gained=""):
        left = without(self.hand, "".join(groups.values())) + gained
        melds = dict(self.ours)
        for rank, cards in groups.items():
            require(not self.closed(rank, self.side), "closed")
            melds[rank] = melds.get(rank, "") + cards + (top if rank == top else "")
            check_meld(rank, melds[rank])
        for rank, cards in groups.items():
            if rank != "W" and wilds(cards):
                self.check_wild_may_join(rank, melds)
        if not self.ours:
            self.check_opening(groups)
            self.opened_now = self.rules["take_talon"] or not top
        self.hands[self.turn], self.melds[self.side] = left, melds
        self.melded_natural |= bool(naturals_in("".join(groups.values())))
        self.check_not_stranded()

    def check_wild_may_join(self, rank, melds):
        require("W" not in melds or len(melds["W"]) == 7, "short wild meld")
        if self.ours:
            require(rank != "A" or wilds(self.ours.get("A", "")), "pure aces")
            require(not self.rules["rule_of_five"] or melds[rank].count(rank) >= 5, "rule of five")

    def check_opening(self, groups):
        require(not threes_in(self.hand), "three held")
        counted = {rank: cards for rank, cards in groups.items() if len(cards) >= 3}
        unmixed = {
            rank: cards for rank, cards in counted.items() if rank == "W" or not wilds(cards)
        }
        if self.rules["splash"] and canastas(unmixed):
            return
        require(points("".join(counted.values())) >= self.minimum(), "minimum")
        require(any(rank != "W" or self.rules["wild_opening"] for rank in unmixed), "no clean meld")

    def check_not_stranded(self):
        require(self.hand, "nothing to discard")
        broken = None
        for card in self.hand:
            try:
                self.check_discard(card)
            except IllegalMoveError as error:
                broken = error
            else:
                return
        raise IllegalMoveError(f"stranded: {broken}")

    def discard_class(self, card):
        return 3 if card in "7A" else 2 if self.closed(card, 1 - self.side) else 1

    def check_discard(self, card):
        require(card in self.hand, "not held")
        require(card not in "rb", "three discarded")
        if len(self.hand) == 1:
            if self.may_go_out():
                return
            require(self.talon_due(), "finish first" if canastas(self.ours) >= 2 else "last card")
        if card in WILDS:
            require(not naturals_in(self.hand), "wild before a natural")
            require(not self.melded_natural, "wild after melding")
        elif not self.pile:
            first = min(map(self.discard_class, naturals_in(self.hand)))
            require(self.discard_class(card) == first, f"class {first} goes first")

    def discard(self, card):
        require(self.began_with, "out of order")
        self.check_discard(card)
        self.hands[self.turn] = without(self.hand, card)
        self.pile += card
        if not self.hand and self.may_go_out():
            self.ending = "out"
            return
        if self.talon_due():
            size = 3 if self.theirs else 4
            self.talons[self.turn], self.stock = self.stock[:size], self.stock[size:]
        self.turn = (self.turn + 1) % len(self.hands)
        self.begin_turn()

    def score(self, side):
        if self.ending == "shown" and side == self.side:
            return max(special_hands(self.hand, self.rules["specials"]).values())
        melds, count = self.melds[side].values(), canastas(self.melds[side])
        score = points("".join(melds)) * (1 if count else -1) + sum(map(bonus, melds))
        threes = sum(THREES[self.threes[side].count(colour)] for colour in "rb")
        score += threes * {0: -1, 1: 0}.get(count, 1)
        for hand in self.hands[side::2]:
            score -= points(hand.replace("r", "b"))
            score -= 1500 * sum(hand.count(rank) >= 3 for rank in "7A")
        return score + (100 if self.ending == "out" and side == self.side else 0)

    def scores(self):
        return [self.score(0), self.score(1)] if self.ending else None

    def position(self):
        return {
            "turn": self.turn,
            "totals": self.totals,
            "hands": self.hands,
            "talons": self.talons,
            "melds": [" ".join(melds.values()) for melds in self.melds],
            "threes": self.threes,
            "pile": self.pile,
            "stock": self.stock,
        }
