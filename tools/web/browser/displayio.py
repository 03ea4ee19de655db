"""As much of CircuitPython's displayio as the game uses. `painting.py` turns it into pixels."""

from collections.abc import Iterator


class Bitmap:
    def __init__(self, width: int, height: int, _colors: int) -> None:
        self.width, self.height = width, height
        self.pixels = bytes(width * height)  # a palette index each, row by row


class Palette:
    def __init__(self, colors: int) -> None:
        self.colors = [0] * colors
        self.transparent: set[int] = set()

    def __len__(self) -> int:
        return len(self.colors)

    def __getitem__(self, index: int) -> int:
        return self.colors[index]

    def __setitem__(self, index: int, rgb: int) -> None:
        self.colors[index] = rgb

    def make_transparent(self, index: int) -> None:
        self.transparent.add(index)

    def make_opaque(self, index: int) -> None:
        self.transparent.discard(index)


class TileGrid:
    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int | None = None,
        tile_height: int | None = None,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        self.bitmap, self.pixel_shader = bitmap, pixel_shader
        self.width, self.height = width, height
        self.tile_width = tile_width or bitmap.width
        self.tile_height = tile_height or bitmap.height
        self.tiles = bytearray([default_tile]) * (width * height)
        self.x, self.y = x, y
        self.hidden = False

    def __getitem__(self, place: int | tuple[int, int]) -> int:
        return self.tiles[self._index(place)]

    def __setitem__(self, place: int | tuple[int, int], tile: int) -> None:
        self.tiles[self._index(place)] = tile

    def _index(self, place: int | tuple[int, int]) -> int:
        return place if isinstance(place, int) else place[1] * self.width + place[0]


class Group:
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._scale = scale  # not through the property, which the label library overrides
        self.x, self.y = x, y
        self.hidden = False
        self._layers: list[Group | TileGrid] = []

    @property
    def scale(self) -> int:
        return self._scale

    @scale.setter
    def scale(self, scale: int) -> None:
        self._scale = scale

    def __len__(self) -> int:
        return len(self._layers)

    def __iter__(self) -> Iterator["Group | TileGrid"]:
        return iter(self._layers)

    def __getitem__(self, place: int) -> "Group | TileGrid":
        return self._layers[place]

    def __setitem__(self, place: int, layer: "Group | TileGrid") -> None:
        self._layers[place] = layer

    def append(self, layer: "Group | TileGrid") -> None:
        self._layers.append(layer)

    def insert(self, place: int, layer: "Group | TileGrid") -> None:
        self._layers.insert(place, layer)

    def remove(self, layer: "Group | TileGrid") -> None:
        self._layers.remove(layer)

    def pop(self, place: int = -1) -> "Group | TileGrid":
        return self._layers.pop(place)
