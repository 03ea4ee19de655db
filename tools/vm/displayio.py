"""As much of displayio as the game uses.

It keeps no pixels or tiles: the capped heap already leaves 30 KB aside for those.
"""


class Bitmap:
    def __init__(self, width: int, height: int, _colors: int) -> None:
        self.width = width


class Palette:
    def __init__(self, _colors: int) -> None:
        pass

    def __setitem__(self, _place: int, _rgb: int) -> None:
        pass

    def make_transparent(self, _place: int) -> None:
        pass

    make_opaque = make_transparent


class TileGrid:
    hidden = False
    x = y = 0

    def __init__(self, bitmap: Bitmap, pixel_shader: Palette, **shape: int) -> None:
        self.pixel_shader = pixel_shader
        self.width = shape.get("width", 1)

    def __getitem__(self, _place: int) -> int:
        return 0

    def __setitem__(self, _place: int, _tile: int) -> None:
        pass


class Group:
    hidden = False
    x = y = 0

    def __init__(self, **_placing: int) -> None:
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
