"""The title screen."""

import displayio

from badge.keys import START, A
from badge.store.troubles import READ_ONLY
from engine.loader import IS_SOURCE, Borrowing, load, spared
from engine.seating import NORMAL
from ui import cues
from ui.colors import FELT, GOLD, GREY, INK, SHADE, WHITE
from ui.page import vertical
from ui.sprites import FELT_BAND, GOLD_BAND, SHADE_BAND
from ui.table.match import Match
from ui.tiles import FACES, MARGIN, Sheet, Text, backdrop, centred, ink
from ui.words import character

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_LETTERS = (0, 1, 2, 1, 3, 4, 1)  # C A N A S T A: seven cards, so itself a canasta
_ARCH = (11, 7, 5, 4, 5, 7, 11)
_BOTS_AT = ((12, 60), (135, 60), (12, 90), (135, 90), (74, 40))
_BUTTONS = "▲▼:choose   A:go"
_MENU_COLUMNS = 15
_MENU = (
    ("Continue", "continuing"),
    ("New game", "new_game"),
    ("Learn to play", "lesson"),
    ("Scores", "scores"),
    ("Extras", "extras"),
    ("Settings", "preferences"),
)


def run(app: "App", chosen: int) -> tuple[int, str | Match]:
    """The place chosen in the menu, and what follows. The title is dropped while that is up."""
    cues.glow(app.controls, cues.DARK)
    menu = _MENU if app.store.game or app.store.parked() else _MENU[1:]
    title = _Title(app, [item for item, _ in menu])
    title.show(chosen)
    if not app.announced:
        app.hardware.rest(0)  # a request whose program left during the start lapses here
        print("canasta ready")
        app.announced = True
    # While the player reads, so that Continue is quick.
    app.use_game(app.game_in_use or app.settings.rules.game)
    if app.store.game and not (app.resumed or (app.is_tight and chosen)):  # or the menus drop it
        app.visit("resuming")
    while True:
        app.mention_trouble()
        title.show(chosen)
        _load_for_the_menus(app)
        key = app.controls.press(unless=title.is_stale)
        chosen = (chosen + vertical(key)) % len(menu)
        if key in (A, START):
            title.take_down()
            if menu[chosen] is _MENU[0] and app.resumed and not app.store.parked():
                return chosen, Match(app, app.scene, app.resumed)  # sooner than its screen would
            return chosen, menu[chosen][1]


def _load_for_the_menus(app: "App") -> None:
    """If there is room, and until a press."""
    controls = app.controls
    for module in () if IS_SOURCE or app.is_tight else spared:
        controls.unread = controls.press_within(0)
        if controls.unread is None:
            load(module)


class _Title:
    def __init__(self, app: "App", items: list[str]) -> None:
        self._app = app
        self._group = group = displayio.Group()
        backdrop(group, (115, FELT_BAND), (1, GOLD_BAND), (12, SHADE_BAND))
        try:
            logo = Sheet("logo")
            for place, tile in enumerate(_LETTERS):
                logo.grid(group, 3 + place * (logo.width + 1), _ARCH[place])[0] = tile
        except MemoryError:  # after a game, a crowded heap may have no gap for it
            Text(group, MARGIN, 16, ink(GOLD, FELT)).show(centred("C A N A S T A"))
        for seat, (x, y) in enumerate(_BOTS_AT, 1):
            FACES.grid(group, x, y)[0] = character(seat, NORMAL)
        self._rows = []
        for place, item in enumerate(items):
            y = 85 + 10 * place - 5 * len(items)
            self._rows.append(Text(group, 35, y, ink(WHITE, FELT), _MENU_COLUMNS))
            self._rows[-1].show(centred(item, _MENU_COLUMNS))
        self._footer = Text(group, MARGIN, 118, ink(GREY, SHADE))
        self._greeting = "" if app.announced else "Welcome! Press A"
        self._remark = ""
        self._is_plugged = app.hardware.usb_connected
        self._set_footer()

    def show(self, chosen: int) -> None:
        for place, row in enumerate(self._rows):
            row.paint(ink(INK, GOLD) if place == chosen else ink(WHITE, FELT))
        display = self._app.hardware.display
        if display.root_group is not self._group:
            display.root_group = self._group
        if self.is_stale() or self._remark != (self._drive_status() or self._greeting):
            self._set_footer()
        display.refresh()

    def is_stale(self) -> bool:
        """Asked at every look at the buttons, so it is kept cheap."""
        return self._is_plugged() != self._was_plugged

    def take_down(self) -> None:
        """A stray pointer on the firmware's stack may keep the title alive, but not its tiles."""
        while len(self._group):
            self._group.pop()

    def _set_footer(self) -> None:
        """A label is slow to load and to draw, so later remarks than the first are tiles."""
        self._was_plugged = self._is_plugged()
        remark = self._remark = self._drive_status() or self._greeting
        if self._group[-1] is not self._footer.grid:
            self._group.pop()
        if self._greeting and self._add_label(remark):
            self._footer.show("")
        else:
            self._footer.show(centred(remark or _BUTTONS), ink(GOLD if remark else GREY, SHADE))

    def _add_label(self, remark: str) -> bool:
        if IS_SOURCE:
            return False  # a --source bundle has no room to compile the library
        try:
            with Borrowing():
                from ui.caption import caption

                self._group.append(caption(remark, 122))
        except MemoryError:
            return False
        return True

    def _drive_status(self) -> str:
        hardware = self._app.hardware
        if hardware.freshly_copied():
            return "Eject, then press reset"
        if hardware.store.trouble == READ_ONLY:
            return "The computer has the drive"
        if hardware.usb_connected() and not hardware.store.is_blocked():
            return "To copy: reset, hold B 5 s"
        return "Not saving!" if hardware.store.is_blocked() else ""
