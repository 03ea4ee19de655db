"""Loaded code costs heap, so rare modules are forgotten after use."""

import sys

_DROPPABLE = ("ui", "engine", "badge", "adafruit_display_text")


def drop_modules_since(kept: list[str]) -> None:
    """Forget the game's modules that are not in `kept`. Their objects go on working."""
    for name in [name for name in sys.modules if name not in kept]:
        if name.split(".")[0] in _DROPPABLE:
            del sys.modules[name]
            package, _, child = name.rpartition(".")
            if package in sys.modules and hasattr(sys.modules[package], child):
                delattr(sys.modules[package], child)
