"""The tables, the two presets and the options that make house rules."""

from engine.options import SWITCH, BaseRules, leader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MINIMUMS = (50, 90, 120, 150)


class Rules(BaseRules):
    game, challenge = "hand_and_foot", "hand-and-foot"
    book, aside = "book", "foot"
    ratings = (1000, 560, 800, 1000, 1060, 1110, 1180, 1280, 1380)
    tables = ((2, 2), (3, 3), (4, 2), (6, 2), (6, 3))
    options = (
        ("deal", range(11, 15 + 1), 1),
        ("deals", range(1, 4 + 1), 1),
        ("take", range(7 + 1), 1),
        ("closed", SWITCH, 1),
        ("wild_books", SWITCH, 1),
        ("clean", range(5 + 1), 1),
        ("dirty", range(5 + 1), 1),
        ("more_wilds", SWITCH, 1),
        ("red_fine", SWITCH, 1),
        ("must_discard", SWITCH, 1),
    )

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

    def winner(self, totals: "Sequence[int]", hands: int) -> int | None:
        return leader(totals) if hands >= self.deals else None

    def goal(self) -> str:
        return "One hand" if self.deals == 1 else f"{self.deals} hands"

    def opening_minimum(self, total: int, hand: int) -> int:
        return _MINIMUMS[min(hand, len(_MINIMUMS)) - 1]

    def holds_red_threes(self) -> bool:
        return self.red_fine
