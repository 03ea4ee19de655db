"""As much of displayio as the game uses. Each object weighs what the firmware's does.

The sizes are those of 10.2.1, in bytes. An instance takes 16, and 8 for each attribute.
Its own names are ones that the VM has anyway, so that they do not count among the game's.
"""

_INLINE_TILES = 4  # so few need no block of their own


def _ballast(struct: int, size: int, count: int) -> object:
    """Return an object that weighs what an instance with `count` attributes falls short by."""
    left = struct + (size + 15) // 16 * 16 - 16 - 8 * count
    return bytearray(left - 16) if left > 16 else object() if left > 0 else None


class Bitmap:
    def __init__(self, width: int, height: int, colors: int) -> None:
        bits = 1
        while colors > 1 << bits:
            bits *= 2
        self.width = width
        self.data = _ballast(48, (width * bits + 31) // 32 * 4 * height, 2)


class Palette:
    def __init__(self, colors: int) -> None:
        self.data = _ballast(16, 16 * colors, 2)

    def __setitem__(self, index: int, value: int) -> None:
        pass

    def make_transparent(self, index: int) -> None:
        pass

    make_opaque = make_transparent


class TileGrid:
    def __init__(self, bitmap: Bitmap, pixel_shader: Palette, **shape: int) -> None:
        self.pixel_shader = pixel_shader
        self.width = shape.get("width", 1)
        self.hidden = False
        self.x = self.y = 0
        tiles = self.width * shape.get("height", 1)
        self.data = bitmap, _ballast(96 - 16, tiles if tiles > _INLINE_TILES else 0, 6)

    def __getitem__(self, index: int) -> int:
        return 0

    def __setitem__(self, index: int, value: int) -> None:
        pass


class Group:
    def __init__(self, **_placing: int) -> None:
        self.hidden = False
        self.x = self.y = 0
        self.items: list[object] = []

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: int) -> object:
        return self.items[index]

    def append(self, value: object) -> None:
        self.items.append(value)

    def remove(self, value: object) -> None:
        self.items.remove(value)

    def pop(self) -> object:
        return self.items.pop()
