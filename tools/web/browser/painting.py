"""Turns a displayio group into the RGBA pixels that a canvas takes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tools.web.browser.displayio import Group, TileGrid

WIDTH, HEIGHT = 160, 128
_RGBA = 4  # bytes a pixel
_BLACK = b"\0\0\0\xff"
_CLEAR = b"\0\0\0\0"
_OPAQUE_RUN = re.compile(b"\xff+")


class Look(NamedTuple):
    """All that decides a tile grid's pixels, but for its place. Unlike the grid, it is fixed."""

    sheet: bytes
    sheet_width: int
    tile_width: int
    tile_height: int
    tiles: bytes
    columns: int
    colors: tuple[bytes, ...]
    scale: int


Sprite = tuple[int, int, Look]  # with its x and y on the screen
Run = tuple[int, int, bytes]  # opaque pixels side by side, with their x and y in a sprite


def sprites_in(layer: Group | TileGrid, x: int = 0, y: int = 0, scale: int = 1) -> Iterator[Sprite]:
    """Yield every visible tile grid as it looks now, from the back to the front."""
    if layer.hidden:
        return
    x, y = x + layer.x * scale, y + layer.y * scale
    if isinstance(layer, Group):
        for member in layer:
            yield from sprites_in(member, x, y, scale * layer.scale)
    else:
        palette = layer.pixel_shader
        colors = _panel_colors(tuple(palette.colors), frozenset(palette.transparent))
        sheet = layer.bitmap.pixels, layer.bitmap.width, layer.tile_width, layer.tile_height
        yield x, y, Look(*sheet, bytes(layer.tiles), layer.width, colors, scale)


def paint(sprites: list[Sprite]) -> bytearray:
    """Draw the sprites on a black screen, and return the screen's pixels, row by row."""
    frame = bytearray(_BLACK * (WIDTH * HEIGHT))
    for left, top, look in sprites:
        for x, y, pixels in _runs(look):
            x, y = x + left, y + top
            if 0 <= y < HEIGHT and x < WIDTH:
                if x < 0:
                    x, pixels = 0, pixels[-x * _RGBA :]
                pixels = pixels[: (WIDTH - x) * _RGBA]
                start = (y * WIDTH + x) * _RGBA
                frame[start : start + len(pixels)] = pixels
    return frame


@lru_cache(256)  # a few screens' worth: most of a picture is the same as in the last
def _runs(look: Look) -> list[Run]:
    """Cut a grid's tiles from their sheet, colour and enlarge them, and return what is opaque."""
    colors = [color * look.scale for color in look.colors]
    corners = [_corner(look, tile) for tile in look.tiles]
    runs = []
    for y in range(len(corners) // look.columns * look.tile_height * look.scale):
        row, line = divmod(y // look.scale, look.tile_height)
        in_row = corners[row * look.columns : (row + 1) * look.columns]
        starts = [corner + line * look.sheet_width for corner in in_row]
        indices = b"".join([look.sheet[start : start + look.tile_width] for start in starts])
        pixels = b"".join([colors[index] for index in indices])
        for run in _OPAQUE_RUN.finditer(pixels[_RGBA - 1 :: _RGBA]):
            runs.append((run.start(), y, pixels[run.start() * _RGBA : run.end() * _RGBA]))
    return runs


def _corner(look: Look, tile: int) -> int:
    """Return the place in the sheet of a tile's top left pixel."""
    row, column = divmod(tile, look.sheet_width // look.tile_width)
    return row * look.tile_height * look.sheet_width + column * look.tile_width


@lru_cache
def _panel_colors(colors: tuple[int, ...], transparent: frozenset[int]) -> tuple[bytes, ...]:
    """Round a palette to the badge's 5, 6 and 5 bits of red, green and blue, and return RGBA."""
    rounded = []
    for index, rgb in enumerate(colors):
        red, green, blue = rgb.to_bytes(3, "big")
        levels = (red >> 3) * 255 // 31, (green >> 2) * 255 // 63, (blue >> 3) * 255 // 31, 255
        rounded.append(_CLEAR if index in transparent else bytes(levels))
    return tuple(rounded)
