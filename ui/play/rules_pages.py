"""The rules in force, and the controls."""

from engine.loader import load
from ui.page import wrap
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.interface import Pages, Shell


def run(shell: "Shell", rules: "BaseRules | None") -> None:
    """Let the player read these rules by topic; or given None, the controls."""
    if rules is None:
        shell.page.scroll("Controls", section("rules", "Controls", shell.game_in_use), "A:back")
        return
    topics = _pages(rules).TOPICS
    topic = shell.page.choose("Rules", topics)
    while topic is not None:
        shell.page.scroll(topics[topic], wrap(text_of(topics[topic], rules)), "A:back")
        topic = shell.page.choose("Rules", topics, topic)


def _pages(rules: "BaseRules") -> "Pages":
    pages: Pages = load(f"ui.games.{rules.game}.pages")
    return pages


def text_of(topic: str, rules: "BaseRules") -> str:
    """Return a topic's text. A line that begins `[fact]` or `[!fact]` depends on that fact."""
    facts = _pages(rules).facts_of(rules)
    lines = []
    for line in section("rules", topic, rules.game):
        if line.startswith("["):
            fact, line = line[1:].split("] ", 1)
            if facts[fact.lstrip("!")] == fact.startswith("!"):
                continue
        for name, value in facts.items() if "{" in line else ():  # `format` would intern each name
            line = line.replace("{" + name + "}", str(value))
        lines.append(line)
    return "\n".join(lines).strip()
