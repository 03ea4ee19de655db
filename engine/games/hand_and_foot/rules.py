"""The tables, the two presets and the options that make house rules."""

from engine.cards import POINTS, SEVEN
from engine.options import SWITCH, BaseRules, leader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.options import Option

_MINIMUMS = range(30, 250 + 1, 5)
_USUAL_HAND = 4000  # a side's points


class Rules(BaseRules):
    game, challenge = "hand_and_foot", "hand-and-foot"
    book, aside = "book", "foot"
    ratings = (1000, 560, 800, 1000, 1060, 1110, 1180, 1280, 1380)
    tables = ((2, 2), (3, 3), (4, 2), (6, 2), (6, 3))
    always_stored, draw = 10, 2
    open_1, open_2, open_3, open_4 = 50, 90, 120, 150
    fives, red_cost, black_cost, sevens = 7, 500, 5, 500
    open_first, target = False, 0

    def __init__(
        self, preset: str = "hand-and-foot", players: int = 4, sides: int | None = None
    ) -> None:
        super().__init__(preset, players, sides)
        self.packs = players + 1
        family = preset.endswith("family")
        self.deal, self.deals, self.take = 11 if family else 13, 4, 7
        self.closed = self.wild_books = not family
        self.clean = self.dirty = 2
        self.more_wilds = self.red_fine = self.must_discard = family

    def options(self) -> "Sequence[Option]":
        return (
            ("deal", range(11, 15 + 1), 1),
            ("deals", range(1, 6 + 1), 1),
            ("take", range(7 + 1), 1),
            ("closed", SWITCH, 1),
            ("wild_books", SWITCH, 1),
            ("clean", range(5 + 1), 1),
            ("dirty", range(5 + 1), 1),
            ("more_wilds", SWITCH, 1),
            ("red_fine", SWITCH, 1),
            ("must_discard", SWITCH, 1),
            ("open_1", _MINIMUMS, 1),
            ("open_2", _MINIMUMS, 1),
            ("open_3", _MINIMUMS, 1),
            ("open_4", _MINIMUMS, 1),
            ("fives", (7, 8, 9), 1),
            ("red_cost", (100, 200, 300, 400, 500), 1),
            ("black_cost", (0, 5, 50, 100, 200, 300, 500), 1),
            ("open_first", SWITCH, 1),
            ("target", (0, range(5000, 50000 + 1, 500)), 1),
            ("sevens", (500, 1000, 1500, 3000, 5000), 1),
        )

    def change(self, option: str, value: object) -> None:
        super().change(option, value)
        self.values_of_cards = values = [self.black_cost] + list(POINTS[1:])
        for card in range(SEVEN, SEVEN + self.fives - 6):
            values[card] = POINTS[SEVEN]

    def idle_options(self) -> "Sequence[str]":
        idle = ("deals",) if self.target else ("open_1", "open_2", "open_3", "open_4")[self.deals :]
        return idle + ("red_cost",) * (not self.red_fine)

    def winner(self, totals: "Sequence[int]", hands: int) -> int | None:
        return leader(totals, self.target or None) if self.target or hands >= self.deals else None

    def hands_to_come(self, totals: "Sequence[int]", hand: int) -> int:
        """Return how many hands will follow this one. With a target, that is a guess."""
        left = (self.target - max(totals)) // _USUAL_HAND if self.target else self.deals - hand
        return max(0, left)

    def books_to_go_out(self) -> int:
        return self.clean + self.dirty + self.wild_books

    def goal(self) -> str:
        if self.target:
            return f"{self.target} wins"
        return "One hand" if self.deals == 1 else f"{self.deals} hands"

    def opening_minimum(self, total: int, hand: int) -> int:
        return (self.open_1, self.open_2, self.open_3, self.open_4)[min(hand, 4) - 1]

    def red_three_fine(self) -> int:
        """Return the penalty for a red three left in a hand or a foot when the hand ends."""
        return self.red_cost if self.red_fine else 100

    def holds_red_threes(self) -> bool:
        return self.red_fine
