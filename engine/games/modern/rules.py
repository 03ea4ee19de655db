"""The tables, the two presets and the options that make house rules."""

from engine.options import SWITCH, BaseRules, leader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.options import Option


class Rules(BaseRules):
    game = challenge = "modern"
    aside = "talon"
    lapses = (46, 68, 45, 27, 12)
    ratings = (1000, 670, 840, 1000, 1080, 1160, 1240, 1320, 1420)
    tables = ((2, 2), (4, 2))
    always_stored = 7

    def __init__(self, preset: str = "modern", players: int = 4, sides: int | None = None) -> None:
        super().__init__(preset, players, sides)
        self.take_talon = preset == "modern"
        self.target, self.specials = 8500, 4 if self.take_talon else 11
        self.rule_of_five = self.wild_opening = self.splash = self.dead_for_both = True
        self.finish_first = False

    def options(self) -> "Sequence[Option]":
        return (
            ("target", range(1000, 20000 + 1), 500),
            ("specials", (0, 4, 11), 1),
            ("rule_of_five", SWITCH, 1),
            ("wild_opening", SWITCH, 1),
            ("splash", SWITCH, 1),
            ("dead_for_both", SWITCH, 1),
            ("finish_first", SWITCH, 1),
            ("draw", (1, 2), 1),
            ("take_talon", SWITCH, 1),
        )

    def winner(self, totals: "Sequence[int]", hands: int = 0) -> int | None:
        return leader(totals, self.target)

    def books_to_go_out(self) -> int:
        return 2

    def goal(self) -> str:
        return f"{self.target} wins"

    def opening_minimum(self, total: int, hand: int = 0) -> int:
        return 125 if total < 3000 else 155 if total < 5000 else 180

    def holds_red_threes(self) -> bool:
        return True
