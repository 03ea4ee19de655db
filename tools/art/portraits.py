"""The rivals' portraits, built from ovals and polygons, and their trophies and medals."""

from collections.abc import Callable

from PIL import ImageDraw

from tools.art.canvas import Tile, pack
from ui.colors import (
    BLUE,
    BROWN,
    CLEAR,
    GOLD,
    GREY,
    ICE,
    INK,
    LIME,
    MOSS,
    ORANGE,
    PURPLE,
    RED,
    SKIN,
    WHITE,
)
from ui.rivals.portrait import AWARD_HEIGHT, AWARD_WIDTH, CALM, GLAD, GLUM, MOODS, SIZE

_LAST = SIZE - 1


class _Face:
    """A portrait in one mood. The methods that end in `s` draw a shape and its mirror image."""

    def __init__(self, mood: int, ground: int) -> None:
        self.mood, self.tile = mood, Tile(SIZE, SIZE, ground)
        self._pen = ImageDraw.Draw(self.tile.image)

    def oval(self, color: int, *box: int, edge: int | None = None) -> None:
        self._pen.ellipse(box, color, edge)

    def ovals(self, color: int, *box: int, edge: int | None = None) -> None:
        left, top, right, bottom = box
        self.oval(color, *box, edge=edge)
        self.oval(color, _LAST - right, top, _LAST - left, bottom, edge=edge)

    def shape(self, color: int, *corners: int, edge: int | None = None) -> None:
        self._pen.polygon(corners, color, edge)

    def shapes(self, color: int, *corners: int, edge: int | None = None) -> None:
        self.shape(color, *corners, edge=edge)
        self.shape(color, *_mirrored(corners), edge=edge)

    def line(self, color: int, *points: int) -> None:
        self._pen.line(points, color)

    def lines(self, color: int, *points: int) -> None:
        self.line(color, *points)
        self.line(color, *_mirrored(points))

    def eyes(self, x: int, y: int, color: int = INK, brow: int = INK) -> None:
        """Draw eyes three pixels wide: open, shut in a smile, or low under worried brows."""
        if self.mood == GLAD:
            self.lines(color, x - 1, y + 2, x, y + 1, x + 1, y, x + 2, y + 1, x + 3, y + 2)
            self.lines(color, x, y + 2, x + 1, y + 1, x + 2, y + 2)
            return
        top = y + (self.mood == GLUM)
        self.shapes(color, x, top, x + 2, top, x + 2, y + 3, x, y + 3)
        for left in (x, _LAST - x - 2):
            self.tile.box(left, top, 1, 1, WHITE if color == INK else INK)
        if self.mood == GLUM:
            self.lines(brow, x - 1, y - 1, x + 3, y - 3)
            self.oval(ICE, x - 2, y + 5, x, y + 8, edge=BLUE)

    def mouth(self, y: int) -> None:
        if self.mood == GLAD:
            self.shapes(RED, 12, y, 15, y, 15, y + 4, 14, y + 4, 12, y + 2)
            self.lines(INK, 15, y, 11, y, 12, y + 3, 14, y + 4, 15, y + 4)
        else:
            corner = y if self.mood == CALM else y + 3
            self.lines(INK, 12, corner, 14, y + 1, 15, y + 1)

    def beak(self, color: int, y: int, length: int) -> None:
        if self.mood == GLAD:
            self.shapes(RED, 13, y + 2, 15, y + 2, 15, y + length + 2)
            self.lines(color, 12, y + 2, 15, y + length + 3)
            length = 2
        self.shapes(color, 12, y + 1, 15, y - 1, 15, y + length)


def _mirrored(points: tuple[int, ...]) -> list[int]:
    return [each if at % 2 else _LAST - each for at, each in enumerate(points)]


def _dot(face: _Face) -> None:
    face.shapes(ORANGE, 15, 8, 11, 2, 14, 4, 15, 1)
    face.oval(GOLD, 3, 6, 28, 33, edge=BROWN)
    face.shapes(WHITE, 2, 31, 3, 25, 7, 29, 11, 26, 15, 29, 15, 31, edge=WHITE)
    face.ovals(SKIN, 5, 19, 9, 22)
    face.eyes(9, 14)
    face.beak(ORANGE, 19, 3)


def _hazel(face: _Face) -> None:
    ear = (0, 9, 11, 15) if face.mood == GLUM else (7, -3, 13, 14)
    face.ovals(WHITE, *ear, edge=GREY)
    face.ovals(SKIN, ear[0] + 2, ear[1] + 2, ear[2] - 2, ear[3] - 2)
    face.oval(WHITE, 5, 10, 26, 31, edge=GREY)
    face.shapes(ORANGE, 4, 31, 7, 28, 15, 30, 15, 31)
    face.eyes(10, 16)
    face.shapes(RED, 14, 21, 15, 21, 15, 22)
    face.lines(GREY, 1, 21, 8, 22, 1, 25)
    face.mouth(24)


def _otto(face: _Face) -> None:
    face.shapes(BROWN, 3, 2, 12, 7, 4, 13, edge=INK)
    face.oval(BROWN, 2, 5, 29, 36, edge=INK)
    face.ovals(WHITE, 4, 9, 15, 21, edge=GOLD)
    face.eyes(9, 13)
    face.beak(GOLD, 20, 4)
    face.shapes(RED, 9, 27, 15, 29, 15, 30, 9, 31)


def _wally(face: _Face) -> None:
    face.oval(GREY, 2, 5, 29, 36, edge=INK)
    face.shapes(WHITE, 6, 5, 9, 1, 15, 1, 15, 5)
    face.shapes(INK, 5, 7, 6, 6, 15, 6, 15, 8)
    face.shapes(GOLD, 14, 3, 15, 3, 15, 4, 14, 4)
    face.eyes(9, 12)
    face.mouth(25)
    face.shapes(WHITE, 8, 23, 11, 23, 10, 31, 9, 29)
    face.ovals(BROWN, 6, 18, 16, 24)
    face.oval(INK, 13, 16, 18, 19)
    face.lines(SKIN, 9, 21, 8, 22)
    face.lines(SKIN, 12, 21, 11, 23)


def _nico(face: _Face) -> None:
    face.shapes(INK, 3, 2, 12, 7, 4, 13, edge=WHITE)
    face.oval(GREY, 3, 5, 28, 30, edge=INK)
    face.shapes(WHITE, 1, 21, 8, 9, 15, 12, 15, 29, 10, 27)
    face.shapes(INK, 2, 19, 7, 12, 15, 14, 15, 17, 9, 20)
    face.eyes(9, 14, WHITE, GREY)
    face.oval(INK, 14, 20, 17, 22)
    face.mouth(24)


def _suki(face: _Face) -> None:
    face.ovals(INK, 2, 2, 11, 11)
    face.oval(WHITE, 2, 5, 29, 31, edge=GREY)
    face.ovals(INK, 6, 12, 13, 20)
    face.eyes(9, 14, WHITE)
    face.oval(INK, 13, 20, 18, 22)
    face.mouth(24)
    face.line(LIME, 20, 26, 30, 22)
    face.shape(LIME, 26, 23, 27, 17, 30, 21)


def _leo(face: _Face) -> None:
    mane = 15, 0, 11, 3, 6, 1, 6, 6, 1, 8, 3, 13, 0, 17, 3, 20, 1, 26, 6, 26, 8, 31, 15, 31
    face.shapes(ORANGE, *mane)
    face.ovals(GOLD, 5, 5, 10, 10, edge=BROWN)
    face.oval(GOLD, 6, 6, 25, 28, edge=BROWN)
    face.oval(WHITE, 10, 19, 21, 27)
    face.eyes(10, 13)
    face.shapes(BROWN, 13, 18, 15, 18, 15, 21)
    face.mouth(22)


def _vera(face: _Face) -> None:
    face.oval(INK, 4, 6, 27, 32)
    face.shapes(INK, 1, 31, 6, 22, 15, 31)
    face.shapes(GOLD, 8, 8, 7, 2, 11, 5, 15, 1, 15, 8)
    face.shapes(RED, 15, 5, 15, 6, 14, 6)
    face.ovals(WHITE, 7, 12, 13, 18)
    face.eyes(9, 14, brow=GREY)
    if face.mood == CALM:
        face.shapes(INK, 6, 11, 14, 11, 14, 14)
    face.beak(GREY, 20, 7)
    face.lines(ICE, 5, 28, 7, 29, 10, 30)


# By level, each with the colour behind it.
_RIVALS: tuple[tuple[Callable[[_Face], None], int], ...] = (
    (_dot, ICE),
    (_hazel, MOSS),
    (_otto, ICE),
    (_wally, BLUE),
    (_nico, PURPLE),
    (_suki, RED),
    (_leo, BLUE),
    (_vera, PURPLE),
)


def portraits() -> bytes:
    """Return each rival in each mood, as a sheet of the upper half and then one of the lower."""
    sheets = []
    for draw, ground in _RIVALS:
        for mood in range(MOODS):
            face = _Face(mood, ground)
            draw(face)
            for top in (0, SIZE // 2):
                half = Tile(SIZE, SIZE // 2)
                half.image.paste(face.tile.image, (0, -top))
                sheets.append(pack([half]))
    return b"".join(sheets)


def awards() -> bytes:
    """Return a sheet each for a trophy's empty place, a trophy, and the three medals."""
    tiles = _trophy(BLUE, BLUE), _trophy(GOLD, WHITE), *map(_medal, (GOLD, GREY, BROWN))
    return b"".join(pack([tile]) for tile in tiles)


def _trophy(metal: int, shine: int) -> Tile:
    tile = Tile(AWARD_WIDTH, AWARD_HEIGHT, CLEAR).box(1, 2, 15, 5, metal).box(2, 3, 13, 3, CLEAR)
    tile.box(4, 0, 9, 8, metal).box(5, 8, 7, 1, metal).box(7, 9, 3, 3, metal)
    return tile.box(5, 12, 7, 2, metal).box(6, 1, 1, 5, shine).box(0, 14, 18, 2, BROWN)


def _medal(metal: int) -> Tile:
    tile = Tile(AWARD_WIDTH, AWARD_HEIGHT, CLEAR).box(5, 0, 3, 6, RED).box(9, 0, 3, 6, BLUE)
    ImageDraw.Draw(tile.image).ellipse((3, 5, 13, 15), metal)
    return tile.box(6, 8, 1, 4, WHITE)
