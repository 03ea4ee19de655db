"""Free text for the title, set by `adafruit_display_text` in the game's own font."""

from adafruit_display_text.label import Label
from displayio import Group

from ui.colors import GOLD, RGB
from ui.tiles import FONT, GLYPHS, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Glyph:
    bitmap = FONT.bitmap
    width = shift_x = FONT.width
    height = FONT.height
    dx = dy = shift_y = 0

    def __init__(self, code: int) -> None:
        self.tile_index = GLYPHS[chr(code).encode()[-1]]


class _Font:
    """The game's font sheet, as the label library expects a font."""

    ascent, descent = FONT.height, 0

    def get_bounding_box(self) -> tuple[int, int]:
        return FONT.width, FONT.height

    def get_glyph(self, code: int) -> _Glyph:
        return _Glyph(code)


def caption(text: str, y: int) -> Group:
    """Return a centred label's letters alone, so that nothing holds the library's code."""
    font: Any = _Font()
    placed = Group(x=(WIDTH - len(text) * FONT.width) // 2, y=y)
    placed.append(Label(font, text=text, color=RGB[GOLD]).pop())
    return placed
