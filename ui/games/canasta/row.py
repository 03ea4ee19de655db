"""One side's melds on the screen, each rank in its own fixed column."""

from engine.cards import MELDABLE
from engine.games.canasta.melds import CANASTA, MOST_WILDS
from ui import sprites
from ui.colors import FELT, WHITE
from ui.table.scene import LEFT_EDGE, column_x
from ui.tiles import Sheet, Text, ink, put, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from engine.games.canasta.melds import Melds
    from engine.games.canasta.table import Table

_RED_THREE_COLUMN = 12  # wilds make no melds, which leaves their columns free
_EMBLEM_COLUMN = 13

_RANKS, _WILDS, _COUNTS = Sheet("ranks"), Sheet("wilds"), Sheet("counts")


class Row:
    """A meld is three tiles: its rank, a mark for each wild, and its size."""

    def __init__(self, group: "displayio.Group") -> None:
        self._ranks = _RANKS.grid(group, LEFT_EDGE, 0, 14)
        self._wilds = _WILDS.grid(group, LEFT_EDGE, _RANKS.height, 13)
        self._counts = _COUNTS.grid(group, LEFT_EDGE, _RANKS.height + _WILDS.height, 13)
        self._need = Text(group, 26, 5, ink(WHITE, FELT), 17)

    def x_of(self, rank: int) -> int:
        return column_x(rank)

    def show(self, table: "Table", side: int, staged: "Melds | None") -> None:
        laid = table.melds[side]
        melds = staged or laid
        for rank in MELDABLE:
            size = melds.size[rank]
            if not size:
                if self._ranks[rank]:
                    self._put(rank, 0, 0, 0)
                continue
            wilds = min(melds.wilds[rank], MOST_WILDS)
            if size != laid.size[rank]:
                style = sprites.STAGED
            elif size < CANASTA:
                style = sprites.PLAIN
            else:
                style = sprites.MIXED if wilds else sprites.NATURAL
            top = 1 + style * sprites.RANKS_A_STYLE + rank
            self._put(rank, top, 1 + style * sprites.WILDS_A_STYLE + wilds, size)
        if laid.red_threes:
            count = sprites.LONGEST_MELD + laid.red_threes
            self._put(_RED_THREE_COLUMN, sprites.RED_THREE_RANK, sprites.RED_THREE_MIDDLE, count)
        else:
            self._put(_RED_THREE_COLUMN, 0, 0, 0)
        put(self._ranks, _EMBLEM_COLUMN, sprites.FIRST_EMBLEM + side)
        reveal(self._need.grid, not melds.opened)
        if not melds.opened:
            self._need.show(f"opens with {table.minimum_for(side)}")

    def _put(self, column: int, rank: int, wilds: int, count: int) -> None:
        put(self._ranks, column, rank)
        put(self._wilds, column, wilds)
        put(self._counts, column, count)
