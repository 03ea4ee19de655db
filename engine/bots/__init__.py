"""Bots. Each is a module with `choose(view)`, which returns the seat's next move.

A bot keeps no state and rolls no dice: the same view always gets the same move.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.moves import Move
    from engine.view import View

    Bot = Callable[[View], Move]

LEVELS = ("easy", "normal", "expert")


def load(level: str) -> "Bot":
    """Import a bot only when a game needs it: code costs heap."""
    if level not in LEVELS:
        raise ValueError(f"unknown bot {level}: choose from " + ", ".join(LEVELS))
    bot: Bot = __import__("engine.bots." + level, None, None, ("choose",)).choose
    return bot
