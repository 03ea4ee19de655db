"""What the shell's pages say of this game: the rules' topics and facts, and the score sheet."""

from engine.games.modern.specials import LEAGUE
from ui.play.ledger import item_rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.deal import Deal
    from engine.games.modern.rules import Rules

TOPICS = (
    "The aim and a turn",
    "Cards and threes",
    "Melds and wilds",
    "Opening and the talon",
    "Taking the pile",
    "Discarding",
    "Going out",
    "Special hands",
    "Scoring",
    "Reading the table",
)
# A risky meld is named one way when it wins, and another when it loses.
_WHEN_SHORT = {"Sevens": "Short 7s", "Pure aces": "Short aces", "Wilds": "Short wilds"}


def facts_of(rules: "Rules") -> dict[str, object]:
    facts: dict[str, object] = dict(rules.values())
    facts["partners"] = rules.has_partners
    specials = rules.specials * (rules.draw == 1)  # a draw of two never leaves 14 cards
    facts["keeps_three"] = rules.specials > 0
    facts["specials"] = specials > 0
    facts["league"] = specials == LEAGUE
    facts["four"] = 0 < specials < LEAGUE
    facts["draws_two"] = rules.draw == 2
    facts["draw"] = "two cards" if rules.draw == 2 else "a card"
    return facts


def score_rows(deal: "Deal") -> list[tuple[str, list[str]]]:
    columns = []
    for side in range(deal.table.rules.sides):
        items: list[tuple[str, object]] = []
        for name, points in deal.score_items(side):
            if name in _WHEN_SHORT:
                items += (name, max(points, 0)), (_WHEN_SHORT[name], min(points, 0))
            else:
                items.append((name, points))
        columns.append(items)
    return item_rows(columns)
