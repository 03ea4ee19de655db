"""As much of displayio as the game uses. Each object weighs what the firmware's does.

The sizes are those of 10.2.1, in bytes. An instance takes 16, and 8 for each attribute.
"""

_INLINE_TILES = 4  # so few need no block of their own


def _ballast(struct: int, contents: int, attributes: int) -> object:
    """What is left when the instance and the bytearray's own 16 bytes are paid for."""
    left = struct + (contents + 15) // 16 * 16 - 16 - 8 * attributes
    return bytearray(left - 16) if left > 16 else object() if left > 0 else None


class Bitmap:
    def __init__(self, width: int, height: int, colors: int) -> None:
        bits = 1
        while colors > 1 << bits:
            bits *= 2
        self.width = width
        self._pixels = _ballast(48, (width * bits + 31) // 32 * 4 * height, 2)


class Palette:
    def __init__(self, colors: int) -> None:
        self._colors = _ballast(16, 16 * colors, 2)

    def __setitem__(self, _place: int, _rgb: int) -> None:
        pass

    def make_transparent(self, _place: int) -> None:
        pass

    make_opaque = make_transparent


class TileGrid:
    def __init__(self, bitmap: Bitmap, pixel_shader: Palette, **shape: int) -> None:
        self.pixel_shader = pixel_shader
        self.width = shape.get("width", 1)
        self.hidden = False
        self.x = self.y = 0
        tiles = self.width * shape.get("height", 1)
        self._tiles = bitmap, _ballast(96 - 16, tiles if tiles > _INLINE_TILES else 0, 6)

    def __getitem__(self, _place: int) -> int:
        return 0

    def __setitem__(self, _place: int, _tile: int) -> None:
        pass


class Group:
    def __init__(self, **_placing: int) -> None:
        self.hidden = False
        self.x = self.y = 0
        self._members: list[object] = []

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, place: int) -> object:
        return self._members[place]

    def append(self, member: object) -> None:
        self._members.append(member)

    def remove(self, member: object) -> None:
        self._members.remove(member)

    def pop(self) -> object:
        return self._members.pop()
