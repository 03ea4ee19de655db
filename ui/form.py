"""A menu of values that Left and Right change, with a note about the chosen one."""

from badge.keys import START, A, B
from ui.page import ROWS, section, sideways, vertical, wrap
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ui.app import App

    Row = tuple[str, str]  # a label, and its value; a row without a value is a button

NOTE_ROWS = 2
_VISIBLE = ROWS - NOTE_ROWS - 1


class Form:
    def __init__(self, app: "App", heading: str, note_for: "Callable[[str], str]") -> None:
        self.chosen = 0
        self._app = app
        self._heading = heading
        self._note_for = note_for

    def ask(self, rows: "list[Row]") -> "tuple[str, int] | None":
        """The label acted on and the step, -1 or 1 (A is 1); None for B."""
        while True:
            label, value = rows[self.chosen]
            top = self.chosen // _VISIBLE * _VISIBLE
            lines = [
                spread(name, f"◀{shown}▶" if shown and name == label else shown + " ")
                for name, shown in rows[top : top + _VISIBLE]
            ]
            lines += [""] * (_VISIBLE + 1 - len(lines)) + wrap(self._note_for(label))
            pages = (len(rows) - 1) // _VISIBLE + 1
            heading = spread(self._heading, f"{top // _VISIBLE + 1}/{pages}" if pages > 1 else "")
            buttons = "◀▶:change   B:back" if value else "A:choose   B:back"
            self._app.page.show(heading, lines, buttons, self.chosen - top)
            key = self._app.controls.press()
            if key == B:
                return None
            if key in (A, START) or (value and sideways(key)):
                return label, sideways(key) or 1
            self.chosen = (self.chosen + vertical(key)) % len(rows)


def notes_from(heading: str) -> "Callable[[str], str]":
    """Notes by label, from the `label: note` lines of one section of notes.txt."""
    notes = dict(line.split(": ", 1) for line in section("notes", heading) if line)
    return lambda label: notes[label]
