"""A menu of values that Left and Right change, with a note about the chosen one.

The values are settings, so each change is saved as soon as it is on the screen.
"""

from badge.keys import START, A, B
from ui.page import ROWS, sideways, vertical
from ui.settings import Settings
from ui.texts import lines_of
from ui.tiles import COLUMNS, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

    Row = tuple[str, str]  # a label, and its value; a row without a value is a button

_VISIBLE = ROWS - 3  # a gap and two lines of note fill the rest


class Form:
    def __init__(self, shell: "Shell", heading: str, notes: dict[str, str]) -> None:
        self.chosen = 0
        self.caption = ""  # the line above the note
        self._shell = shell
        self._heading = heading
        self._notes = notes  # by label

    def ask(self, rows: "list[Row]") -> "tuple[str, int] | None":
        """Return the label acted on and the step, -1 or 1 (A is 1); or None for B."""
        self.draw(rows)
        if save_settings(self._shell):
            self.draw(rows)
        while True:
            label, value = rows[self.chosen]
            key = self._shell.controls.press()
            if key == B:
                return None
            if key in (A, START) or (value and sideways(key)):
                return label, sideways(key) or 1
            before, self.chosen = self.chosen, (self.chosen + vertical(key)) % len(rows)
            if before // _VISIBLE != self.chosen // _VISIBLE:
                self.draw(rows)
            elif before != self.chosen:
                self._shell.page.move_bar(before % _VISIBLE, self.chosen % _VISIBLE)
                for row, line in enumerate(self._note(rows[self.chosen][0]), -2):
                    self._shell.page.rows[row].show(line)

    def draw(self, rows: "list[Row]") -> None:
        page, pages = self.chosen // _VISIBLE, (len(rows) - 1) // _VISIBLE + 1
        lines = [
            spread(label, f"◀{value}▶" if value else "")
            for label, value in rows[page * _VISIBLE : (page + 1) * _VISIBLE]
        ]
        heading = spread(self._heading, f"{page + 1}/{pages}" if pages > 1 else "")
        lines += [""] * (_VISIBLE - len(lines)) + [self.caption] + self._note(rows[self.chosen][0])
        self._shell.page.show(heading, lines, "A:choose ◀▶:change B:back", self.chosen % _VISIBLE)

    def _note(self, label: str) -> list[str]:
        """Return the two lines of a row's note. It is broken here because `wrap` is slower."""
        note = self._notes.get(label.rstrip("*"), "")
        end = note.rfind(" ", 0, COLUMNS + 1)
        return [note[:end], note[end + 1 :]]


def save_settings(shell: "Shell") -> bool:
    """Save the settings if they have changed. Returns whether a notice took over the screen."""
    packed = shell.settings.pack()
    if packed == (shell.store.settings or Settings().pack()):
        return False
    shell.controls.draw()
    shell.store.settings = packed
    shell.store.save()
    return shell.mention_trouble()


def notes_from(heading: str, game: str = "") -> dict[str, str]:
    """Return notes by label, from the `label: note` lines of one section of a notes.txt."""
    return dict(line.split(": ", 1) for line in lines_of("notes", heading, game))
