"""A letter beside each player of whom something is true, such as being in the foot."""

from ui.colors import GOLD, INK
from ui.tiles import FACES, SMALL_FONT, Text, ink, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    import displayio

    from engine.view import BaseView
    from ui.table.scene import TableScene

_MOST_SEATS = 6
_OWN_X, _OWN_Y = 153, 80  # on the screen, just above the hand


class Badges:
    def __init__(self, group: "displayio.Group", letter: str) -> None:
        self._grids = []
        for _ in range(_MOST_SEATS):
            badge = Text(group, 0, 0, ink(INK, GOLD), 1, SMALL_FONT)
            badge.show(letter)
            self._grids.append(badge.grid)

    def show(self, view: "BaseView", scene: "TableScene", holds: "Callable[[int], object]") -> None:
        for seat, grid in enumerate(self._grids):
            reveal(grid, seat < view.rules.players and bool(holds(seat)))
            if not grid.hidden:
                x, y = scene.hand_place(seat, 0)[0] + FACES.width - 4, 0
                if seat == view.seat:
                    x, y = _OWN_X, _OWN_Y - scene.middle.y
                if (x, y) != (grid.x, grid.y):
                    grid.x, grid.y = x, y
