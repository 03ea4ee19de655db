"""The topics of text/rules.txt, and the facts that its lines mention or depend on."""

TYPE_CHECKING = False
if TYPE_CHECKING:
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
