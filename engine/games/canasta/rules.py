"""The tables, the two presets and the options that make house rules."""

from engine.options import SWITCH, BaseRules, leader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.options import Option

# deal, draw, canastas and target. Classic has a row for each table.
_BADGE = (15, 1, 2, 5000)
_CLASSIC = (
    (15, 2, 2, 5000),
    (13, 2, 1, 7500),
    (11, 1, 1, 5000),
    (13, 1, 2, 10000),
    (13, 1, 2, 7500),
)


class Rules(BaseRules):
    game, challenge = "canasta", "classic"
    tables = ((2, 2), (3, 3), (4, 2), (6, 2), (6, 3))
    always_stored = 11

    def __init__(self, preset: str = "badge", players: int = 4, sides: int | None = None) -> None:
        super().__init__(preset, players, sides)
        self.packs = 3 if players == 6 else 2
        classic = preset == "classic"
        numbers = _CLASSIC[self.tables.index((players, self.sides))] if classic else _BADGE
        self.deal, self.draw, self.canastas, self.target = numbers
        self.must_discard = not classic
        self.take_with_wild = classic
        self.take_single = classic
        self.play_on = classic
        self.low_opening = classic
        self.waive_minimum = classic
        self.double_penalty = classic

    def options(self) -> "Sequence[Option]":
        return (
            ("deal", range(11, 15 + 1), 1),
            ("draw", range(1, 2 + 1), 1),
            ("canastas", range(1, 2 + 1), 1),
            ("target", range(1000, 20000 + 1), 500),
            ("must_discard", SWITCH, 1),
            ("take_with_wild", SWITCH, 1),
            ("take_single", SWITCH, 1),
            ("play_on", SWITCH, 1),
            ("low_opening", SWITCH, 1),
            ("waive_minimum", SWITCH, 1),
            ("double_penalty", SWITCH, 1),
        )

    def winner(self, totals: "Sequence[int]", hands: int = 0) -> int | None:
        return leader(totals, self.target)

    def fewest_to_draw(self) -> int:
        return 1

    def books_to_go_out(self) -> int:
        return self.canastas

    def goal(self) -> str:
        return f"{self.target} wins"

    def opening_minimum(self, total: int, hand: int = 0) -> int:
        if total < 0 and self.low_opening:
            return 15
        if total < 1500:
            return 50
        if total < 3000:
            return 90
        trios = self.players == 6 and self.sides == 2
        return 150 if trios and total >= 7000 else 120
