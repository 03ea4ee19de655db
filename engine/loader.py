"""Imports a module by its name, so that only the game and the bot in use take heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    """Import a module by its dotted name, and return it."""
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]
