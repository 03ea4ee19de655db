"""Pictures that lie on a page or on the table. Each is read from flash while it is shown."""

import displayio

from engine.seating import level_of
from ui.page import wrap
from ui.tiles import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

CALM, GLAD, GLUM = range(3)
MOODS = 3
SIZE = 32
NO_TROPHY, TROPHY, GOLD_MEDAL, SILVER_MEDAL, BRONZE_MEDAL = range(5)  # in the sheet of awards
_SHEET_BYTES = 4 + SIZE * SIZE // 2  # portraits.bin is one such sheet after another
_COLUMNS_BESIDE = 20


def beside_portrait(text: str) -> list[str]:
    """Break a text into lines that leave room for a portrait on their right."""
    return wrap(text, _COLUMNS_BESIDE)


class Layer:
    """Holds pictures over the page, or over another group, inside `with Layer(...)`."""

    def __init__(self, shell: "Shell", over: "displayio.Group | None" = None) -> None:
        self._over = shell.page.group if over is None else over
        self.group = displayio.Group()

    def __enter__(self) -> "Layer":
        self._over.append(self.group)
        return self

    def __exit__(self, *_: object) -> None:
        self._over.remove(self.group)

    def clear(self) -> None:
        while len(self.group):
            self.group.pop()

    def portrait(self, kind: int, mood: int, x: int = 125, y: int = 16) -> None:
        """Show the rival who plays as this kind of bot."""
        place = (level_of(kind) - 1) * MOODS + mood
        Sheet("portraits", place * _SHEET_BYTES).grid(self.group, x, y)

    def awards(self, tiles: list[int], x: int, y: int) -> None:
        """Show a row of trophies or medals."""
        grid = Sheet("awards").grid(self.group, x, y, len(tiles))
        for place, tile in enumerate(tiles):
            grid[place] = tile
