"""Red threes beside the melds, the ice on a frozen pile, and what going out still needs."""

from engine.cards import WILDS
from ui import sprites
from ui.colors import FELT, ICE
from ui.table.row import MeldRow, canastas_needed, need_sign, show_need
from ui.table.scene import PILE_X
from ui.tiles import SMALL_FONT, Sheet, ink, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from engine.melds import BaseMelds
    from engine.table import Table
    from engine.view import BaseView
    from ui.table.scene import TableScene


class Row(MeldRow):
    def marked(
        self, table: "Table", side: int, melds: "BaseMelds", rank: int, tiles: tuple[int, int, int]
    ) -> tuple[int, int, int]:
        """Show the red threes in the wilds' column, which no meld needs."""
        if rank == WILDS and melds.red_threes:
            return sprites.RED_THREE_RANK, sprites.RED_THREE_MIDDLE, melds.red_threes
        return tiles


class Signs:
    def __init__(self, group: "displayio.Group") -> None:
        self._ice = Sheet("ice").grid(group, PILE_X - 4, 4)
        self._need, self._frozen = need_sign(group), need_sign(group, 1)
        self._frozen.grid.y += 2 * SMALL_FONT.height
        self._frozen.show("FROZEN", ink(ICE, FELT))

    def show(self, view: "BaseView", scene: "TableScene") -> None:
        reveal(self._ice, view.table.frozen)
        # Three sides leave no room for the word.
        reveal(self._frozen.grid, view.table.frozen and view.rules.sides == 2)
        show_need(self._need, *canastas_needed(view))
