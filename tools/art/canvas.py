"""Pixel drawings, the text files that hold them, and the sheet format that the badge reads."""

from pathlib import Path

from PIL import Image, ImageDraw

from ui import colors

Drawing = list[str]  # rows of letters from LEGEND; `#` takes the colour given, `.` is clear

LEGEND = {
    "k": colors.INK,
    "w": colors.WHITE,
    "r": colors.RED,
    "g": colors.GOLD,
    "b": colors.BLUE,
    "e": colors.GREY,
    "n": colors.BROWN,
    "o": colors.ORANGE,
    "l": colors.LIME,
    "s": colors.SKIN,
}


def read_drawings(name: str) -> dict[str, Drawing]:
    """Return a text file's drawings by name.

    Each paragraph of the file is a line of names, then its drawings side by side.
    """
    drawings = {}
    for band in (Path(__file__).parent / f"{name}.txt").read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in band.splitlines())
        for place, key in enumerate(names):
            drawings[key] = [row[place] for row in rows]
    return drawings


class Tile:
    """One sprite, as palette indexes. Each drawing method returns the tile, so calls chain."""

    def __init__(self, width: int, height: int, fill: int = colors.FELT) -> None:
        self.image = Image.new("L", (width, height), fill)
        self.width, self.height = width, height

    def box(self, x: int, y: int, width: int, height: int, color: int) -> "Tile":
        ImageDraw.Draw(self.image).rectangle((x, y, x + width - 1, y + height - 1), color)
        return self

    def card(self, face: int, edge: int, y: int = 0, height: int | None = None) -> "Tile":
        """Draw a card with rounded corners, which may run off the top or bottom of the tile."""
        height = height or self.height
        self.box(1, y, self.width - 2, height, edge).box(0, y + 1, self.width, height - 2, edge)
        return self.box(1, y + 1, self.width - 2, height - 2, face)

    def stamp(self, drawing: Drawing, x: int, y: int, color: int = 0, scale: int = 1) -> "Tile":
        """Copy a drawing onto the tile, with its top left corner at `x`, `y`."""
        for row, line in enumerate(drawing):
            for column, letter in enumerate(line):
                if letter != ".":
                    ink = LEGEND.get(letter, color)
                    self.box(x + column * scale, y + row * scale, scale, scale, ink)
        return self

    def centre(self, drawing: Drawing, y: int, color: int = 0, scale: int = 1) -> "Tile":
        """Copy a drawing onto the tile, centred from left to right."""
        return self.stamp(drawing, (self.width - len(drawing[0]) * scale + 1) // 2, y, color, scale)


def pack(tiles: list[Tile], bits: int = 4) -> bytes:
    """Return the tiles as a sprite sheet file.

    Four bytes give the tiles' width, height, count and bits per pixel. The rows of one strip of all
    the tiles follow, high bits first.
    """
    width, height = tiles[0].width, tiles[0].height
    strip = Image.new("P", (width * len(tiles), height))
    for place, tile in enumerate(tiles):
        strip.paste(Image.frombytes("P", (width, height), tile.image.tobytes()), (place * width, 0))
    return bytes((width, height, len(tiles), bits)) + strip.tobytes("raw", f"P;{bits}")
