"""One side's melds on the screen, each rank in its own column, and what the side still needs."""

from engine.melds import CANASTA
from ui import sprites
from ui.colors import FELT, GOLD, WHITE
from ui.table.scene import column_x
from ui.tiles import SMALL_FONT, Sheet, Text, ink, put, reveal, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import displayio

    from engine.table import Table
    from engine.view import BaseView

_EMBLEM_COLUMN = 13
_MOST_MARKS = 3
_SIGN_COLUMNS = 8

# Every game draws with these, so they are never dropped: a used heap may have no gap for them.
_RANKS, _WILDS, _COUNTS = Sheet("ranks"), Sheet("wilds"), Sheet("counts")


def show_need(sign: Text, *lines: str) -> None:
    """Write short lines on a sign from `need_sign`."""
    sign.show("".join([spread(line, "", _SIGN_COLUMNS) for line in lines]))


def need_sign(group: "displayio.Group", rows: int = 2) -> Text:
    """Return the sign beside the pile, which says what the side needs to go out."""
    return Text(group, 40, 9, ink(GOLD, FELT), _SIGN_COLUMNS, SMALL_FONT, rows)


def canastas_needed(view: "BaseView") -> tuple[str, str]:
    count = view.rules.books_to_go_out() - view.melds.canastas
    return (f"NEED {count}", "CANASTAS"[: 6 + count]) if count > 0 else ("CAN GO", "OUT")


class MeldRow:
    """Draws each meld as three tiles: its rank, a mark for each wild, and its size.

    The columns before `first` are left to the game, and without `emblem` so is the last.
    """

    def __init__(self, group: "displayio.Group", first: int = 0, emblem: bool = True) -> None:
        x, columns = column_x(first), _EMBLEM_COLUMN - first
        self._first, self._has_emblem = first, emblem
        self._ranks = _RANKS.grid(group, x, 0, columns + emblem)
        self._wilds = _WILDS.grid(group, x, _RANKS.height, columns)
        self._counts = _COUNTS.grid(group, x, _RANKS.height + _WILDS.height, columns)
        self._need = Text(group, 26, 9 if first else 5, ink(WHITE, FELT), 17)  # below any marks

    def show(self, table: "Table", side: int, staged: "Any") -> None:
        """Draw the side's melds, or the `staged` ones while cards are picked out."""
        laid = table.melds[side]
        melds = staged or laid
        for rank in range(self._first, _EMBLEM_COLUMN):
            size, wilds, books = self.look_of(melds, rank)
            top = middle = 0
            if size:
                style = sprites.MIXED if wilds else sprites.NATURAL
                if staged and (size, wilds, books) != self.look_of(laid, rank):
                    style = sprites.STAGED
                elif size < CANASTA:
                    style = sprites.PLAIN
                marks = 0 if wilds == size else min(wilds, _MOST_MARKS)
                top = 1 + style * sprites.RANKS_A_STYLE + rank
                middle = 1 + style * sprites.WILDS_A_STYLE + marks
            tiles = top, middle, min(size, sprites.LONGEST_MELD + 1)
            top, middle, foot = self.marked(table, side, melds, rank, tiles)
            column = rank - self._first
            if top or self._ranks[column]:
                put(self._ranks, column, top)
                put(self._wilds, column, middle)
                put(self._counts, column, foot)
        if self._has_emblem:
            put(self._ranks, _EMBLEM_COLUMN - self._first, sprites.FIRST_EMBLEM + side)
        reveal(self._need.grid, not melds.opened)
        if not melds.opened:
            self._need.show(f"opens with {table.minimum_for(side)}")

    def look_of(self, melds: "Any", rank: int) -> tuple[int, int, int]:
        """Return the size and the wilds of the meld to draw, and the rank's finished books."""
        return melds.size[rank], melds.wilds[rank], 0

    def marked(
        self, table: "Any", side: int, melds: "Any", rank: int, tiles: tuple[int, int, int]
    ) -> tuple[int, int, int]:
        """Return a column's tiles, with any marks of the game's own."""
        return tiles
