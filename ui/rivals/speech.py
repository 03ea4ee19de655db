"""What the rivals say. ui/text/rivals.txt has each one's lines, by topic."""

from ui.texts import section
from ui.words import bot_name


def line_of(kind: int, topic: str, dice: int) -> str:
    """Return one of a rival's lines on a topic. `dice` is any number, and chooses which."""
    lines = [each.split(": ", 1) for each in section("rivals", bot_name(1, kind)) if each]
    own = [line for label, line in lines if label == topic]
    return own[dice % len(own)]
