"""Sprite sheets, and lines of text drawn as tiles."""

import bitmaptools
import displayio

from ui import colors
from ui.sprites import FIRST_SYMBOL, SMALL, SYMBOLS

# bundle-safe: the host, ui/app.py, is in the same folder
FOLDER = __file__[: max(__file__.rfind("/"), __file__.rfind("\\")) + 1]
WIDTH, HEIGHT = 160, 128
COLUMNS = 26  # of text
LETTER_WIDTH = 6
MARGIN = 2
_NO_GLYPH = 255
_BYTE_VALUES = 256

_inks: dict[int, displayio.Palette] = {}


def sprite_palette() -> displayio.Palette:
    palette = displayio.Palette(len(colors.RGB))
    for place, rgb in enumerate(colors.RGB):
        palette[place] = rgb
    palette.make_transparent(colors.CLEAR)
    return palette


PALETTE = sprite_palette()


# bundle-safe: it only fills a cache, so it may run at any moment
def ink(color: int, ground: int) -> displayio.Palette:
    """Return the palette for text. Its ground is opaque, because clear pixels are slow to draw."""
    key = color << 4 | ground
    if key not in _inks:
        palette = _inks[key] = displayio.Palette(2)
        palette[0] = colors.RGB[ground]
        palette[1] = colors.RGB[color]
    return _inks[key]


class Sheet:
    """A strip of tiles from `ui/art`, which begins at the byte `start` of its file."""

    def __init__(self, name: str, start: int = 0) -> None:
        with open(FOLDER + "art/" + name + ".bin", "rb") as file:
            file.seek(start)
            self.width, self.height, count, bits = file.read(4)
            self.bitmap = displayio.Bitmap(self.width * count, self.height, 1 << bits)
            bitmaptools.readinto(self.bitmap, file, bits, reverse_pixels_in_element=True)

    def grid(
        self, group: displayio.Group, x: int = 0, y: int = 0, columns: int = 1, rows: int = 1
    ) -> displayio.TileGrid:
        grid = displayio.TileGrid(
            self.bitmap,
            pixel_shader=PALETTE,
            width=columns,
            height=rows,
            tile_width=self.width,
            tile_height=self.height,
            x=x,
            y=y,
        )
        group.append(grid)
        return grid


FONT = Sheet("font")
SMALL_FONT = Sheet("small")
BANDS = Sheet("bands")
FACES = Sheet("faces")


def put(grid: displayio.TileGrid, place: int, tile: int) -> None:
    """Set a tile only if it differs: displayio redraws whatever is set."""
    if grid[place] != tile:
        grid[place] = tile


def reveal(grid: displayio.TileGrid, visible: bool) -> None:
    """Show or hide a grid, only if that changes it: displayio redraws whatever is set."""
    if grid.hidden == visible:
        grid.hidden = not visible


def backdrop(group: displayio.Group, *bands: tuple[int, int]) -> None:
    """Fill the screen with (height, band) stripes, from the top."""
    grid = BANDS.grid(group, rows=HEIGHT)
    top = 0
    for height, band in bands:
        for y in range(top, top + height):
            grid[y] = band
        top += height


def _glyph_table(letters: str, first_glyph: int) -> bytearray:
    """Return each letter's glyph, by the last byte of its UTF-8. Its other bytes give _NO_GLYPH."""
    table = bytearray(bytes((_NO_GLYPH,)) * _BYTE_VALUES)
    for place, letter in enumerate(letters):
        table[letter.encode()[-1]] = first_glyph + place
    return table


# Text is drawn from bytes, because the badge looks up each letter of a string as a name.
GLYPHS = _glyph_table(SYMBOLS, FIRST_SYMBOL)
GLYPHS[ord(" ") : ord("z") + 1] = bytes(range(FIRST_SYMBOL))
_SMALL_GLYPHS = _glyph_table(SMALL, 0)


def spread(left: str, right: str, columns: int = COLUMNS) -> str:
    """Return a line with one text at each end."""
    return left + " " * (columns - len(left) - len(right)) + right


def centred(text: str, columns: int = COLUMNS) -> str:
    return " " * ((columns - len(text)) // 2) + text


class Text:
    """A line of text, or `rows` filled in turn. Text that does not fit raises ValueError."""

    def __init__(
        self,
        group: displayio.Group,
        x: int,
        y: int,
        palette: displayio.Palette,
        columns: int = COLUMNS,
        font: Sheet = FONT,
        rows: int = 1,
    ) -> None:
        self.grid = font.grid(group, x, y, columns, rows)
        self.grid.pixel_shader = palette
        self._length = 0  # the text itself is not kept: it would pin a scrap of the heap
        self._glyphs = GLYPHS if font is FONT else _SMALL_GLYPHS

    def paint(self, palette: displayio.Palette) -> None:
        if palette is not self.grid.pixel_shader:
            self.grid.pixel_shader = palette

    def show(self, text: str, palette: displayio.Palette | None = None) -> None:
        grid, glyphs = self.grid, self._glyphs
        if palette is not None:
            self.paint(palette)
        if len(text) > grid.width and glyphs is GLYPHS:  # only the small font is set in rows
            raise ValueError("text does not fit: " + text)
        place = 0
        for byte in text.encode():
            glyph = glyphs[byte]
            if glyph != _NO_GLYPH:
                if grid[place] != glyph:
                    grid[place] = glyph
                place += 1
        for blank in range(place, self._length):
            grid[blank] = 0
        self._length = place
