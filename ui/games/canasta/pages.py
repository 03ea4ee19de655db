"""What the shell's pages say of this game: the rules' topics and facts, and the score sheet."""

from engine.games.canasta.deal import ITEMS
from engine.melds import MIXED_CANASTA, NATURAL_CANASTA
from ui.play.ledger import times

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.deal import Deal
    from engine.games.canasta.rules import Rules

TOPICS = (
    "The aim",
    "The cards",
    "A turn",
    "Melds",
    "Opening",
    "Taking the pile",
    "Going out",
    "Scoring",
    "Reading the table",
)


def facts_of(rules: "Rules") -> dict[str, object]:
    facts: dict[str, object] = dict(rules.values())
    facts["partners"] = rules.has_partners
    facts["trios"] = rules.opening_minimum(7000) > rules.opening_minimum(3000)
    facts["three_packs"] = rules.packs == 3
    facts["draw"] = "two cards" if rules.draw == 2 else "a card"
    facts["canastas"] = "two canastas" if rules.canastas == 2 else "a canasta"
    return facts


def score_rows(deal: "Deal") -> list[tuple[str, list[str]]]:
    table, rules, columns = deal.table, deal.table.rules, []
    for side, melds in enumerate(table.melds):
        melded, natural, mixed, threes, out, held = [points for _, points in deal.score_items(side)]
        cards = sum(table.hand_sizes[seat] for seat in rules.seats_of(side))
        bonuses = (
            times(natural // NATURAL_CANASTA, natural),
            times(mixed // MIXED_CANASTA, mixed),
            times(melds.red_threes, threes),
        )
        columns.append(
            [str(cell or "-") for cell in (melded,) + bonuses + (out, held, f"({cards})")]
        )
    labels = ["Concealed" if deal.concealed and item == "Went out" else item for item in ITEMS]
    return [(row[0], list(row[1:])) for row in zip(labels + [" cards"], *columns)]
