"""The rules a second time, over strings of cards.

Written from the text of the rules and sharing nothing with the engine, so that a slip in one
shows as a difference from the other. It trusts the position it is given.
"""

from collections import Counter
from copy import copy

NATURALS = "AKQJT987654"
WILDS = "*2"
POINTS = {"*": 50, "2": 20, "A": 20} | dict.fromkeys("KQJT98", 10) | dict.fromkeys("7654b", 5)
SWITCHES = (
    "take_with_wild",
    "take_single",
    "play_on",
    "low_opening",
    "waive_minimum",
    "double_penalty",
)


class IllegalMoveError(Exception):
    pass


def require(condition, rule):
    if not condition:
        raise IllegalMoveError(rule)


def points(cards):
    return sum(POINTS[card] for card in cards)


def wilds(cards):
    return sum(card in WILDS for card in cards)


def rank_of(meld):
    return next(card for card in meld if card not in WILDS)


def without(hand, cards):
    require(Counter(cards) <= Counter(hand), "not held")
    for card in cards:
        hand = hand.replace(card, "", 1)
    return hand


def is_meld(rank, cards):
    if rank == "b":
        return len(cards) >= 3 and set(cards) == {"b"}
    naturals = cards.count(rank)
    return (
        rank in NATURALS
        and naturals + wilds(cards) == len(cards) >= 3
        and naturals >= 2
        and wilds(cards) <= 3
    )


def full_rules(given):
    players = given.get("players", 4)
    classic = given.get("preset", "badge") == "classic"
    return {
        "players": players,
        "sides": 3 if players == 3 else 2,
        "draw": 2 if classic and players <= 3 else 1,
        "canastas": 1 if classic and players in (3, 4) else 2,
        "must_discard": not classic,
        **dict.fromkeys(SWITCHES, classic),
        **given,
    }


def read_groups(words):
    groups = {}
    for word in words:
        rank, _, cards = word.partition(":")
        require(len(rank) == 1 and cards and rank not in groups, "unreadable")
        groups[rank] = cards
    return groups


class Table:
    """One hand in play. `after` gives the next state and leaves this one as it was."""

    def __init__(self, rules, position):
        self.rules = full_rules(rules)
        self.sides = sides = self.rules["sides"]
        self.turn = position.get("turn", 0)
        self.totals = position.get("totals", [0] * sides)
        self.hands = list(position["hands"])
        self.melds = [
            {rank_of(meld): meld for meld in melds.split()}
            for melds in position.get("melds", [""] * sides)
        ]
        self.red_threes = list(position.get("red_threes", [0] * sides))
        opened = [seat for seat in range(len(self.hands)) if self.melds[seat % sides]]
        self.melded = set(position.get("melded", opened))
        self.pile = position["pile"]
        self.stock = position["stock"]
        self.ending = None
        self.begin_turn()

    def begin_turn(self):
        self.began_with = None
        self.melded_before = self.turn in self.melded
        self.melds_before = self.ours

    @property
    def side(self):
        return self.turn % self.sides

    @property
    def hand(self):
        return self.hands[self.turn]

    @property
    def ours(self):
        return self.melds[self.side]

    def frozen(self):
        return not self.ours or any(card in "*2r" for card in self.pile)

    def minimum(self):
        total = self.totals[self.side]
        if total >= 7000 and (self.rules["players"], self.sides) == (6, 2):
            return 150
        if total < 0 and self.rules["low_opening"]:
            return 15
        return 50 if total < 1500 else 90 if total < 3000 else 120

    def has_canastas(self, melds):
        return sum(len(meld) >= 7 for meld in melds.values()) >= self.rules["canastas"]

    def after(self, move):
        """The state that the move leads to; raises IllegalMoveError with the rule it breaks."""
        require(not self.ending, "over")
        table = copy(self)
        table.hands, table.melds = list(self.hands), list(self.melds)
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
        if not table.hands[self.turn]:
            table.ending = "concealed" if table.concealed() else "out"
        return table

    def allows(self, move):
        try:
            self.after(move)
        except IllegalMoveError:
            return False
        return True

    def draw(self):
        require(not self.began_with, "out of order")
        if not self.stock and self.rules["play_on"]:
            require(not self.allows("take"), "must take")
        self.began_with = "draw"
        drawn = ""
        while self.stock and len(drawn) < self.rules["draw"]:
            card, self.stock = self.stock[0], self.stock[1:]
            if card == "r":
                self.red_threes[self.side] += 1
            else:
                drawn += card
        self.hands[self.turn] += drawn
        if not drawn:
            self.ending = "nothing drawn"

    def take(self, groups):
        require(not self.began_with, "out of order")
        require(self.pile and self.pile[-1] in NATURALS, "stopped pile")
        if len(self.pile) == 1:
            require(self.rules["take_single"] and len(self.hand) > 1, "single card")
        buried, top = self.pile[:-1], self.pile[-1]
        shown = groups.get(top, "")
        if shown.count(top) < 2:
            require(not self.frozen(), "frozen")
            with_wild = self.rules["take_with_wild"] and top in shown and wilds(shown)
            require(top in self.ours or with_wild, "no claim")
        self.began_with = "take"
        self.pile = ""
        self.red_threes[self.side] += buried.count("r")
        self.lay(groups, top, buried.replace("r", ""))

    def lay(self, groups, top="", gained=""):
        left = without(self.hand, "".join(groups.values())) + gained
        if top:
            groups = groups | {top: groups.get(top, "") + top}
        melds = self.ours | {rank: self.ours.get(rank, "") + groups[rank] for rank in groups}
        require(all(is_meld(rank, melds[rank]) for rank in groups), "no meld")
        require("b" not in groups or len(left) <= 1, "black threes")
        require(self.can_finish(left, melds), "stranded")
        waived = self.rules["waive_minimum"] and self.began_with == "draw" and len(left) <= 1
        if not self.ours and not waived:
            require(points("".join(groups.values())) >= self.minimum(), "minimum")
        self.hands[self.turn] = left
        self.melds[self.side] = melds
        self.melded = self.melded | {self.turn}

    def can_finish(self, left, melds):
        if len(left) >= 2 or (left and self.has_canastas(melds)):
            return True
        if self.rules["must_discard"]:
            return False
        return any(
            is_meld(rank, meld + left) and self.has_canastas(melds | {rank: meld + left})
            for rank, meld in melds.items()
        )

    def discard(self, card):
        require(self.began_with, "out of order")
        self.hands[self.turn] = without(self.hand, card)
        self.pile += card
        if not self.hand:
            require(self.has_canastas(self.ours), "must meld")
        elif not self.stock and not self.rules["play_on"]:
            self.ending = "last discard"
        else:
            self.turn = (self.turn + 1) % len(self.hands)
            self.begin_turn()

    def concealed(self):
        before = self.melds_before
        return (
            not self.melded_before
            and all(self.ours[rank] == meld for rank, meld in before.items())
            and any(len(meld) >= 7 for rank, meld in self.ours.items() if rank not in before)
        )

    def score(self, side):
        melds = self.melds[side].values()
        score = points("".join(melds)) - points("".join(self.hands[side :: self.sides]))
        score += sum(300 if wilds(meld) else 500 for meld in melds if len(meld) >= 7)
        if side == self.side:
            score += {"out": 100, "concealed": 200}.get(self.ending, 0)
        threes = self.red_threes[side]
        doubled = threes >= (5 if len(self.hands) == 6 else 4)
        if melds:
            return score + threes * (200 if doubled else 100)
        return score - threes * (200 if doubled and self.rules["double_penalty"] else 100)

    def scores(self):
        return [self.score(side) for side in range(self.sides)] if self.ending else None

    def position(self):
        return {
            "turn": self.turn,
            "totals": self.totals,
            "hands": self.hands,
            "melds": [" ".join(melds.values()) for melds in self.melds],
            "red_threes": self.red_threes,
            "melded": sorted(self.melded),
            "pile": self.pile,
            "stock": self.stock,
        }


def answer(request):
    table = Table(request.get("rules", {}), request["position"])
    accepted = 0
    for move in request.get("moves", []):
        try:
            table = table.after(move)
        except IllegalMoveError:
            break
        accepted += 1
    return {"accepted": accepted, "scores": table.scores(), "position": table.position()}
