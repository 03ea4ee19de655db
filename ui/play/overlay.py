"""Lines of text in place of the stock, the pile and the faces."""

import displayio

from ui.table.scene import SAYING
from ui.tiles import MARGIN, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ui.table.narrator import Narrator


class Overlay:
    """Lines of text that lie on the table inside `with Overlay(...)`."""

    def __init__(self, narrator: "Narrator") -> None:
        self._scene = scene = narrator.scene
        self.rows = 3 if narrator.game.rules.sides == 2 else 2
        self._group = group = displayio.Group(y=scene.middle.y - 4 * (self.rows - 2))
        self._lines = [Text(group, MARGIN, 9 * row, SAYING) for row in range(self.rows)]

    def __enter__(self) -> "Overlay":
        self._scene.middle.hidden = True
        self._scene.group.append(self._group)
        return self

    def __exit__(self, *_: object) -> None:
        self._scene.group.remove(self._group)
        self._scene.middle.hidden = False

    def show(self, lines: "Sequence[str]") -> None:
        for place, row in enumerate(self._lines):
            row.show(lines[place] if place < len(lines) else "")
