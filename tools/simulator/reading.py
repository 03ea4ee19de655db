"""Reads the text on the simulated screen back from its tiles."""

from typing import Any

import displayio

from ui.page import CHOSEN
from ui.sprites import SYMBOLS
from ui.tiles import FONT

_LETTERS = "".join(map(chr, range(ord(" "), ord("z") + 1))) + SYMBOLS


def text_on(group: Any) -> str:
    """Return every visible line of text in a group."""
    lines = []
    for layer in group:
        if layer.hidden:
            continue
        if isinstance(layer, displayio.Group):
            is_caption = all(getattr(each, "width", 0) == 1 for each in layer)
            lines.append(text_on(layer).replace("\n", "" if is_caption else "\n"))
        elif layer.bitmap is FONT.bitmap:
            lines.append(_line(layer) or " " * (layer.width == 1))
    return "\n".join(lines)


def chosen_line(group: Any) -> str:
    """Return the item of a menu or a form that the cursor is on, or "" if there is none."""
    bars = (each for each in group if getattr(each, "pixel_shader", None) is CHOSEN)
    return next(map(_line, bars), "").strip()


def _line(grid: Any) -> str:
    return "".join(_LETTERS[grid[x]] for x in range(grid.width)).rstrip()
