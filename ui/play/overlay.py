"""Text or cards in place of the stock, the pile and the faces."""

import displayio

from ui.colors import FELT, WHITE
from ui.tiles import MARGIN, Text, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator

_ROW_HEIGHT = 10


class Overlay:
    """A group that lies on the table's middle inside `with Overlay(...)`, with room for `rows`."""

    def __init__(self, narrator: "Narrator") -> None:
        self._scene = scene = narrator.scene
        self.rows = 3 if narrator.game.rules.sides == 2 else 2
        self.group = displayio.Group(y=scene.middle.y - 4 * (self.rows - 2))

    def __enter__(self) -> "Overlay":
        self._scene.group.append(self.group)
        return self

    def __exit__(self, *_: object) -> None:
        self._scene.group.remove(self.group)
        self._scene.middle.hidden = False

    def add_lines(self, columns: int) -> list[Text]:
        """Add a line of text to the left of each row."""
        rows, palette = range(self.rows), ink(WHITE, FELT)
        return [Text(self.group, MARGIN, _ROW_HEIGHT * row, palette, columns) for row in rows]
