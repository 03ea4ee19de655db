"""Each side's books and red threes, what going out still needs, and who is in the foot."""

from engine.cards import FOUR
from engine.games.hand_and_foot.melds import BOOK_BYTES
from engine.melds import CANASTA
from ui.colors import BLUE, FELT, GOLD, WHITE
from ui.sprites import EMBLEMS
from ui.table.badges import Badges
from ui.table.row import MeldRow
from ui.tiles import SMALL_FONT, Text, ink, reveal, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from engine.games.hand_and_foot.melds import Melds
    from engine.games.hand_and_foot.view import View
    from engine.table import Table
    from ui.table.scene import TableScene

_KINDS = "CDW"
_NOTE_COLUMNS = 8


class Row(MeldRow):
    def __init__(self, group: "displayio.Group") -> None:
        self._books = Text(group, 0, 1, ink(WHITE, FELT), 3, SMALL_FONT, len(_KINDS))
        super().__init__(group, FOUR, False)
        self._side = Text(group, 146, 1, ink(WHITE, FELT), 3, SMALL_FONT, 2)

    def show(self, table: "Table", side: int, staged: "Melds | None") -> None:
        super().show(table, side, staged)
        melds: Melds = staged or table.melds_of(side)
        kinds = range(2 + melds.rules.wild_books)
        self._books.show("".join([_line(_KINDS[kind], melds.tally[kind]) for kind in kinds]))
        threes = _line("R", melds.red_threes) if melds.red_threes else ""
        self._side.show(f" {EMBLEMS[side]} " + threes)

    def look_of(self, melds: "Melds", rank: int) -> tuple[int, int, int]:
        """Return the rank's open meld, or its last book until a new meld is started."""
        size, wilds, count, books = melds.size[rank], melds.wilds[rank], 0, melds.books
        for at in range(0, len(books), BOOK_BYTES):
            if books[at] == rank:
                count += 1
                if not melds.size[rank]:
                    size, wilds = CANASTA, books[at + 1]
        return size, wilds, count


def _line(letter: str, count: int) -> str:
    return spread(letter + str(count), "", 3)


class Signs:
    def __init__(self, group: "displayio.Group") -> None:
        self._needs = Text(group, 40, 9, ink(GOLD, FELT), _NOTE_COLUMNS, SMALL_FONT, 2)
        # Over the usual count. The hundreds stand close, or they would be lost in the card's edge.
        self._hundreds = Text(group, 3, 7, ink(WHITE, BLUE), 1, SMALL_FONT)
        self._tens = Text(group, 7, 7, ink(WHITE, BLUE), 2, SMALL_FONT)
        self._feet = Badges(group, "F", 6)

    def show(self, view: "View", scene: "TableScene") -> None:
        table = view.table
        missing = [f"{count}{kind}" for count, kind in zip(view.melds.missing(), _KINDS) if count]
        if missing:
            self._needs.show("NEED    " + " ".join(missing))
        elif view.is_in_foot() and view.partners_are_in_foot():
            self._needs.show("CAN GO  OUT")
        else:
            self._needs.show("NEED    " + ("ALL FEET" if view.rules.has_partners else "FOOT"))
        digits = str(max(100, table.stock_size))
        for text, part in ((self._hundreds, digits[0]), (self._tens, digits[1:])):
            reveal(text.grid, table.stock_size > 99)
            text.show(part)
        self._feet.show(view, scene, lambda seat: not table.aside_sizes[seat])
