"""The rules in force, and the controls."""

from engine.rules import OPTIONS
from ui.page import section, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules import Rules
    from ui.app import App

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


def run(app: "App", rules: "Rules | None") -> None:
    """With no rules, the controls."""
    if rules is None:
        app.page.scroll("Controls", list(section("rules", "Controls")), "A:back")
        return
    topic = app.page.choose("Rules", TOPICS)
    while topic is not None:
        app.page.scroll(TOPICS[topic], wrap(text_of(TOPICS[topic], rules)), "A:back")
        topic = app.page.choose("Rules", TOPICS, topic)


def text_of(topic: str, rules: "Rules") -> str:
    """A line that begins `[fact]` or `[!fact]` is kept only if that fact holds, or does not."""
    facts = {option: getattr(rules, option) for option in OPTIONS}
    facts["partners"] = rules.players > rules.sides
    facts["trios"] = rules.opening_minimum(7000) > rules.opening_minimum(3000)
    facts["three_packs"] = rules.packs == 3
    facts["draw"] = "two cards" if rules.draw == 2 else "a card"
    facts["canastas"] = "two canastas" if rules.canastas == 2 else "a canasta"
    lines = []
    for line in section("rules", topic):
        if line.startswith("["):
            fact, line = line[1:].split("] ", 1)
            if facts[fact.lstrip("!")] == fact.startswith("!"):
                continue
        lines.append(line.format(**facts))
    return "\n".join(lines).strip()
