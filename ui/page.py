"""The page on which every menu and text is shown: a heading, ten rows and a line of buttons."""

import displayio

from badge.keys import DOWN, LEFT, RIGHT, UP, A, B
from ui.colors import BLUE, FELT, GOLD, GREY, INK, LIME, SHADE, WHITE
from ui.sprites import BLUE_BAND, FELT_BAND, GOLD_BAND, RULE_BAND, SHADE_BAND
from ui.tiles import COLUMNS, MARGIN, Text, backdrop, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ui.controls import Controls

ROWS = 10
PLAIN = ink(WHITE, SHADE)
CHOSEN = ink(INK, GOLD)
NOTE = ink(GREY, SHADE)
STRONG = ink(LIME, SHADE)
_HEADING = ink(WHITE, BLUE)
STRESS = "^"  # begins a line that is to stand out


def wrap(text: str, columns: int = COLUMNS) -> list[str]:
    """Break a text into lines that fit the screen."""
    lines = []
    for paragraph in text.split("\n"):
        while len(paragraph) > columns and (end := paragraph.rfind(" ", 0, columns + 1)) > 0:
            lines.append(paragraph[:end])
            paragraph = paragraph[end + 1 :]
        lines.append(paragraph)
    return lines


class Page:
    def __init__(self, controls: "Controls") -> None:
        self._controls = controls
        self.group = displayio.Group()
        self.rows: list[Text] = []
        self._edges: list[Text] = []  # the heading, and the line of buttons

    def clear(self) -> None:
        """Free the page's tiles until the next `show`, for the table to have their heap."""
        self._controls.remove_dots()
        while len(self.group):
            self.group.pop()
        self.rows, self._edges = [], []

    def free_rows_after(self, last: int) -> None:
        while len(self.rows) > last + 1:
            self.group.remove(self.rows.pop().grid)

    def make_tiles(self) -> None:
        """Make the tiles, if they have been freed."""
        if len(self.rows) == ROWS:
            return
        self.clear()
        group = self.group
        backdrop(
            group,
            (11, BLUE_BAND),
            (1, GOLD_BAND),
            (105, SHADE_BAND),
            (1, RULE_BAND),
            (10, FELT_BAND),
        )
        self._edges = [Text(group, MARGIN, 1, _HEADING)]
        self.rows = [Text(group, MARGIN, 15 + 10 * row, PLAIN) for row in range(ROWS)]
        self._edges.append(Text(group, MARGIN, 118, ink(WHITE, FELT)))

    def show(self, heading: str, lines: "Sequence[str]", buttons: str, chosen: int = -1) -> None:
        """Fill the page, with a bar on line `chosen`. Lines after a gap below that are grey."""
        if len(lines) > ROWS:
            raise ValueError("too many lines under " + heading)
        self.make_tiles()
        self._edges[0].show(heading)
        palette = PLAIN
        for place, row in enumerate(self.rows):
            line = lines[place] if place < len(lines) else ""
            if line.startswith(STRESS):
                row.show(line[1:], STRONG)
            else:
                row.show(line, CHOSEN if place == chosen else palette)
            if line[:1] in ("", STRESS) and 0 <= chosen < place:
                palette = NOTE
        self._edges[1].show(buttons)
        self._controls.put_up(self.group)

    def choose(
        self, heading: str, items: "Sequence[str]", chosen: int = 0, note: "Sequence[str]" = ()
    ) -> int | None:
        """Show a menu. Returns the place of the item picked, or None for B."""
        self.show(heading, list(items) + list(note), "A:choose   B:back", chosen)
        while True:
            key = self._controls.press()
            if key in (A, B):
                return chosen if key == A else None
            chosen = self.move_bar(chosen, (chosen + vertical(key)) % len(items))

    def move_bar(self, old: int, new: int) -> int:
        if new != old:
            self.rows[old].paint(PLAIN)
            self.rows[new].paint(CHOSEN)
        return new

    def ask(self, heading: str, text: str, buttons: str = "A:yes   B:no") -> bool:
        """Show a text until A (True) or B is pressed, scrolling it if it is long."""
        return self.scroll(heading, wrap(text), buttons)

    def scroll(self, heading: str, lines: "Sequence[str]", buttons: str) -> bool:
        """Show lines a screenful at a time. Returns True for A on the last, and False for B."""
        tops = [0]
        while True:
            top, end = tops[-1], tops[-1] + ROWS
            more = end < len(lines)
            if more:  # between paragraphs, if one ends in the lower half
                end = max([at for at in range(top + ROWS // 2, end + 1) if not lines[at]] or [end])
            self.show(heading, lines[top:end], "A:more   B:back" if more else buttons)
            key = self._controls.press()
            if key == B or (key == A and not more):
                return key == A
            if key in (A, DOWN, RIGHT) and more:
                tops.append(end if lines[end] else end + 1)
            elif key in (UP, LEFT) and top:
                tops.pop()


def vertical(key: int) -> int:
    return (key == DOWN) - (key == UP)


def sideways(key: int) -> int:
    return (key == RIGHT) - (key == LEFT)
