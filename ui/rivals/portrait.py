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
NO_TROPHY, TROPHY, GOLD_MEDAL, SILVER_MEDAL, BRONZE_MEDAL = range(5)  # the awards
AWARD_WIDTH, AWARD_HEIGHT = 18, 16
# Their files are one small sheet after another, because a used heap has only small gaps.
_HALF_BYTES = 4 + SIZE * SIZE // 4
_AWARD_BYTES = 4 + AWARD_WIDTH * AWARD_HEIGHT // 2
_COLUMNS_BESIDE = 20


def beside_portrait(text: str) -> list[str]:
    """Break a text into lines that leave room for a portrait on their right."""
    return wrap(text, _COLUMNS_BESIDE)


class Layer:
    """Holds pictures over the page, or over another group, inside `with Layer(...)`."""

    def __init__(self, shell: "Shell", over: "displayio.Group | None" = None) -> None:
        if over is None:
            shell.page.make_tiles()  # first, so that they lie below the pictures
        self._over = shell.page.group if over is None else over
        self.group = displayio.Group()

    def __enter__(self) -> "Layer":
        self._over.append(self.group)
        return self

    def __exit__(self, *_: object) -> None:
        self._over.remove(self.group)

    def portrait(self, kind: int, mood: int, x: int = 125, y: int = 16) -> None:
        """Show the rival who plays as this kind of bot."""
        place = (level_of(kind) - 1) * MOODS + mood
        for half in (0, 1):
            sheet = Sheet("portraits", (2 * place + half) * _HALF_BYTES)
            sheet.grid(self.group, x, y + half * sheet.height)

    def show_awards(self, award: int, x: int, y: int, count: int = 1) -> None:
        """Show a row of one kind of trophy or medal."""
        if count:
            Sheet("awards", award * _AWARD_BYTES).grid(self.group, x, y, count)
