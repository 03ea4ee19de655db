"""What the shell's pages say of this game: the rules' topics and facts, and the score sheet."""

from engine.melds import NATURAL_CANASTA
from ui.play.ledger import item_rows, times

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.deal import Deal
    from engine.games.hand_and_foot.rules import Rules

TOPICS = (
    "The aim",
    "The cards",
    "A turn",
    "Melds and books",
    "Opening",
    "Taking the pile",
    "The foot",
    "Going out",
    "Scoring",
    "Reading the table",
)


def facts_of(rules: "Rules") -> dict[str, object]:
    facts: dict[str, object] = dict(rules.values())
    facts["partners"] = rules.has_partners
    facts["packs"] = rules.packs
    facts["whole_pile"] = not rules.take
    facts["fine"] = rules.red_three_fine()
    facts["black"] = -rules.black_cost
    facts["tens"] = rules.fives + 1
    facts["has_target"] = rules.target > 0
    facts["prized"] = rules.sevens > NATURAL_CANASTA
    facts["deals"] = rules.goal().lower()
    return facts


def score_rows(deal: "Deal") -> list[tuple[str, list[str]]]:
    """Return the sheet's rows. Three sides leave no room for how many books there were."""
    rules, columns = deal.table.rules, []
    for side in range(rules.sides):
        items: list[tuple[str, object]] = list(deal.score_items(side))
        melds = deal.table.melds_of(side)
        (clean, dirty, wild), prized = melds.tally, melds.prized_books()
        for at, count in enumerate((clean - prized, prized, dirty, wild, melds.red_threes), 1):
            if rules.sides == 2:
                items[at] = items[at][0], times(count, melds.score_items()[at])
        columns.append(items)
    return item_rows(columns)
