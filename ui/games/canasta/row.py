"""Red threes beside the melds, and the ice on a frozen pile."""

from engine.cards import WILDS
from ui import sprites
from ui.colors import FELT, ICE
from ui.table.row import MeldRow
from ui.table.scene import PILE_X
from ui.tiles import Sheet, Text, ink, reveal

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
        self._frozen = Text(group, 40, 9, ink(ICE, FELT), 6)

    def show(self, view: "BaseView", scene: "TableScene") -> None:
        reveal(self._ice, view.table.frozen)
        self._frozen.show("Frozen" if view.table.frozen else "")
