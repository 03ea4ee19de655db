from engine.options import SWITCH, BaseRules


class Rules(BaseRules):
    game = challenge = "lowball"
    packs = 1
    tables = ((2, 2), (4, 2))

    def __init__(self, preset="lowball", players=2, sides=None):
        super().__init__(preset, players, sides)
        self.hands, self.stake, self.spare = 2, 1, False

    def winner(self, totals, hands):
        best = max(totals)
        return totals.index(best) if hands >= self.hands and totals.count(best) == 1 else None

    def books_to_go_out(self):
        return 1

    def goal(self):
        return f"of {self.hands}"

    def opening_minimum(self, total, hand):
        return 0

    def options(self):
        return (("hands", range(1, 5), 1), ("stake", (1, 10, 1000), 1), ("spare", SWITCH, 1))
