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
    from collections.abc import Callable

    from ui.app import App

    Row = tuple[str, str]  # a label, and its value; a row without a value is a button

_VISIBLE = ROWS - 3  # a gap and two lines of note fill the rest


class Form:
    def __init__(self, app: "App", heading: str, note_for: "Callable[[str], str]") -> None:
        self.chosen = 0
        self._app = app
        self._heading = heading
        self._note_for = note_for

    def ask(self, rows: "list[Row]") -> "tuple[str, int] | None":
        """The label acted on and the step, -1 or 1 (A is 1); None for B."""
        self._draw(rows)
        if save_settings(self._app):
            self._draw(rows)
        while True:
            label, value = rows[self.chosen]
            key = self._app.controls.press()
            if key == B:
                return None
            if key in (A, START) or (value and sideways(key)):
                return label, sideways(key) or 1
            before, self.chosen = self.chosen, (self.chosen + vertical(key)) % len(rows)
            if before // _VISIBLE != self.chosen // _VISIBLE:
                self._draw(rows)
            elif before != self.chosen:
                self._app.page.move_bar(before % _VISIBLE, self.chosen % _VISIBLE)
                self._explain(rows[self.chosen][0])

    def _draw(self, rows: "list[Row]") -> None:
        page, pages = self.chosen // _VISIBLE, (len(rows) - 1) // _VISIBLE + 1
        lines = [
            spread(label, f"◀{value}▶" if value else "")
            for label, value in rows[page * _VISIBLE : (page + 1) * _VISIBLE]
        ]
        heading = spread(self._heading, f"{page + 1}/{pages}" if pages > 1 else "")
        self._app.page.show(heading, lines, "A:choose ◀▶:change B:back", self.chosen % _VISIBLE)
        self._explain(rows[self.chosen][0])

    def _explain(self, label: str) -> None:
        """A note is two lines long, and is broken here because `wrap` is slower."""
        note = self._note_for(label)
        end = note.rfind(" ", 0, COLUMNS + 1)
        self._app.page.rows[-2].show(note[:end])
        self._app.page.rows[-1].show(note[end + 1 :])


def save_settings(app: "App") -> bool:
    """True if a notice took over the screen."""
    packed = app.settings.pack()
    if packed == (app.store.settings or Settings().pack()):
        return False
    app.hardware.display.refresh()
    app.store.settings = packed
    app.store.save()
    return app.mention_trouble()


def notes_from(heading: str, game: str = "") -> dict[str, str]:
    """Notes by label, from the `label: note` lines of one section of a notes.txt."""
    return dict(line.split(": ", 1) for line in lines_of("notes", heading, game))
