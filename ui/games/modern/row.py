"""Each side's threes, its closed ranks and short risky melds, and the talons that wait."""

from engine.cards import FOUR
from engine.melds import CANASTA, SMALLEST_MELD
from ui import sprites
from ui.colors import FELT, WHITE
from ui.table.badges import Badges
from ui.table.row import MeldRow, canastas_needed, need_sign, show_need
from ui.tiles import SMALL_FONT, Text, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from engine.games.modern.melds import Melds
    from engine.games.modern.view import ModernTable, View
    from engine.table import Table
    from ui.table.scene import TableScene


class Row(MeldRow):
    def __init__(self, group: "displayio.Group") -> None:
        super().__init__(group, FOUR)
        self._threes = Text(group, 2, 4, ink(WHITE, FELT), 2, SMALL_FONT, 2)

    def show(self, table: "Table", side: int, staged: "Melds | None") -> None:
        super().show(table, side, staged)
        melds: Melds = table.melds_of(side)
        counts = ("R", melds.red_threes), ("B", melds.black_threes)
        self._threes.show("".join([f"{colour}{count}" for colour, count in counts if count]))

    def marked(
        self,
        table: "ModernTable",
        side: int,
        melds: "Melds",
        rank: int,
        tiles: tuple[int, int, int],
    ) -> tuple[int, int, int]:
        size, is_closed = melds.size[rank], table.is_closed(side, rank)
        if is_closed and not size:
            return sprites.CLOSED_RANK, 0, 0
        if SMALLEST_MELD <= size < CANASTA and (is_closed or melds.is_short(rank)):
            first = sprites.RISKY_FOOT if melds.is_short(rank) else sprites.STUCK_FOOT
            return tiles[0], tiles[1], first + size
        return tiles


class Signs:
    def __init__(self, group: "displayio.Group") -> None:
        self._talons = Badges(group, "T", 4)
        self._need = need_sign(group)

    def show(self, view: "View", scene: "TableScene") -> None:
        is_barred = view.melds.canastas > 1 and view.melds.going_out_refusal()
        show_need(self._need, *(("END ALL", "RISKS") if is_barred else canastas_needed(view)))
        self._talons.show(view, scene, lambda seat: view.table.aside_sizes[seat])
