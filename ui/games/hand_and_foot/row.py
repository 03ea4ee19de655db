"""Each side's books and red threes, what going out still needs, and who is in the foot."""

from engine.cards import FOUR
from engine.games.hand_and_foot.melds import BOOK_BYTES
from engine.melds import CANASTA
from ui.colors import BLUE, FELT, WHITE
from ui.sprites import EMBLEMS
from ui.table.badges import Badges
from ui.table.row import MeldRow, need_sign, show_need
from ui.tiles import SMALL_FONT, Text, ink, reveal

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from engine.games.hand_and_foot.melds import Melds
    from engine.games.hand_and_foot.view import View
    from engine.table import Table
    from ui.table.scene import TableScene

_KINDS = "CDW"
_KIND_NAMES = "CLEAN DIRTY WILD"


class Row(MeldRow):
    def __init__(self, group: "displayio.Group") -> None:
        self._books = Text(group, 2, 1, ink(WHITE, FELT), 2, SMALL_FONT, len(_KINDS))
        super().__init__(group, FOUR, False)
        self._side = Text(group, 146, 1, ink(WHITE, FELT), 3, SMALL_FONT, 2)

    def show(self, table: "Table", side: int, staged: "Melds | None") -> None:
        super().show(table, side, staged)
        melds: Melds = staged or table.melds_of(side)
        kinds = range(2 + melds.rules.wild_books)
        self._books.show("".join([_count(_KINDS[kind], melds.tally[kind]) for kind in kinds]))
        threes = f"R{melds.red_threes}" if melds.red_threes else ""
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


def _count(letter: str, count: int) -> str:
    """Return a count in two letters. One of two digits pushes its letter out."""
    return (letter + str(count))[-2:]


def _needs(view: "View") -> list[str]:
    """Return what going out needs, by kind of book if there are rows enough."""
    counts = view.melds.missing()
    kinds = [f"{count} {name}" for count, name in zip(counts, _KIND_NAMES.split()) if count]
    if len(kinds) > 4 - view.rules.sides:
        return [f"NEED {sum(counts)}", "BOOKS"]
    if kinds or not (view.is_in_foot() and view.partners_are_in_foot()):
        return ["NEED"] + (kinds or ["ALL FEET" if view.rules.has_partners else "FOOT"])
    return ["CAN GO", "OUT"]


class Signs:
    def __init__(self, group: "displayio.Group") -> None:
        self._needs = need_sign(group)
        self._third_need = need_sign(group, 1)  # three sides leave no room for it
        self._third_need.grid.y += 2 * SMALL_FONT.height
        # Over the usual count. The hundreds stand close, or they would be lost in the card's edge.
        self._hundreds = Text(group, 3, 7, ink(WHITE, BLUE), 1, SMALL_FONT)
        self._tens = Text(group, 7, 7, ink(WHITE, BLUE), 2, SMALL_FONT)
        self._feet = Badges(group, "F", 6)

    def show(self, view: "View", scene: "TableScene") -> None:
        table = view.table
        needs = _needs(view)
        show_need(self._needs, *needs[:2])
        reveal(self._third_need.grid, len(needs) > 2)
        show_need(self._third_need, *needs[2:])
        digits = str(max(100, table.stock_size))
        for text, part in ((self._hundreds, digits[0]), (self._tens, digits[1:])):
            reveal(text.grid, table.stock_size > 99)
            text.show(part)
        self._feet.show(view, scene, lambda seat: not table.aside_sizes[seat])
