"""A letter beside each player of whom something is true, such as being in the foot."""

from ui.colors import GOLD, INK
from ui.sprites import SMALL
from ui.tiles import FACES, SMALL_FONT, ink, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    import displayio

    from engine.view import BaseView
    from ui.table.scene import TableScene

_OWN_X, _OWN_Y = 153, 80  # on the screen, just above the hand


class Badges:
    def __init__(self, group: "displayio.Group", letter: str, seats: int) -> None:
        self._grids = [SMALL_FONT.grid(group) for _ in range(seats)]
        for grid in self._grids:
            grid.pixel_shader, grid[0] = ink(INK, GOLD), SMALL.index(letter)

    def show(self, view: "BaseView", scene: "TableScene", holds: "Callable[[int], object]") -> None:
        for seat, grid in enumerate(self._grids):
            reveal(grid, seat < view.rules.players and bool(holds(seat)))
            if not grid.hidden:
                x, y = scene.hand_place(seat, 0)[0] + FACES.width - 4, 0
                if seat == view.seat:
                    x, y = _OWN_X, _OWN_Y - scene.middle.y
                if (x, y) != (grid.x, grid.y):
                    grid.x, grid.y = x, y
