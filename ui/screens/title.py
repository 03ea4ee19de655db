"""The title screen. Its free text is set with `adafruit_display_text`."""

import displayio
from adafruit_display_text.label import Label

from badge.keys import START, A
from badge.troubles import READ_ONLY
from engine.unpacking import unpack_game
from ui.colors import FELT, GOLD, ICE, INK, RGB, WHITE
from ui.match import Match
from ui.page import vertical
from ui.sprites import FELT_BAND, GOLD_BAND, SHADE_BAND
from ui.tiles import FACES, FONT, WIDTH, Sheet, Text, backdrop, centred, glyph_of, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App

_LOGO = (0, 1, 2, 1, 3, 4, 1)  # C A N A S T A: seven cards, so itself a canasta
_ARCH = (11, 7, 5, 4, 5, 7, 11)
_MENU_COLUMNS = 15
_CONTINUE, _NEW_GAME = "Continue", "New game"
_SCREENS = (
    (_NEW_GAME, "new_game"),
    ("Learn to play", "lesson"),
    ("Scores", "scores"),
    ("Settings", "preferences"),
)


class _Glyph:
    bitmap = FONT.bitmap
    width = shift_x = FONT.width
    height = FONT.height
    dx = dy = shift_y = 0

    def __init__(self, code: int) -> None:
        self.tile_index = glyph_of(chr(code))


class _Font:
    """The game's font sheet, as the label library expects a font."""

    ascent, descent = FONT.height, 0

    def get_bounding_box(self) -> tuple[int, int]:
        return FONT.width, FONT.height

    def get_glyph(self, code: int) -> _Glyph:
        return _Glyph(code)


def run(app: "App") -> Match:
    """Stay on the title and the screens behind it until there is a game to play."""
    items = [item for item, _ in _SCREENS]
    if app.store.game:
        items.insert(0, _CONTINUE)
    group, rows = _draw(len(items))
    chosen, status = 0, ""
    while True:
        if status != _status(app):
            if status:
                group.pop()
            status = _status(app)
            group.append(_label(status))
        for place, row in enumerate(rows):
            palette = ink(INK, GOLD) if place == chosen else ink(WHITE, FELT)
            row.show(centred(items[place], _MENU_COLUMNS), palette)
        if app.hardware.display.root_group is not group:
            app.hardware.display.root_group = group
        if not app.announced:
            app.hardware.display.refresh()
            print("canasta ready")
            app.announced = True
        if app.mention_trouble():
            continue
        key = app.controls.press()
        chosen = (chosen + vertical(key)) % len(items)
        if key in (A, START):
            if items[chosen] == _CONTINUE:
                return Match(app, unpack_game(app.store.game))
            match: Match | None = app.visit(dict(_SCREENS)[items[chosen]])
            if match:
                return match


def _draw(items: int) -> tuple[displayio.Group, list[Text]]:
    group = displayio.Group()
    backdrop(group, (115, FELT_BAND), (1, GOLD_BAND), (12, SHADE_BAND))
    logo = Sheet("logo")
    for place, tile in enumerate(_LOGO):
        logo.grid(group, 3 + place * (logo.width + 1), _ARCH[place])[0] = tile
    for face, (x, y) in enumerate(((12, 60), (135, 60), (12, 90), (135, 90), (74, 42))):
        FACES.grid(group, x, y)[0] = face + 1
    top = 86 - 11 * items // 2
    rows = [
        Text(group, 35, top + 11 * row, ink(WHITE, FELT), _MENU_COLUMNS) for row in range(items)
    ]
    return group, rows


def _status(app: "App") -> str:
    trouble = app.store.trouble
    if trouble == READ_ONLY and not app.hardware.freshly_copied():
        return "Computer has the drive"
    if app.store.is_blocked():
        return "Not saving!"
    if app.hardware.usb_connected():
        return "To copy: hold B at reset"
    return "▲▼:choose   A:go"


def _label(text: str) -> Label:
    font: Any = _Font()
    x = (WIDTH - len(text) * FONT.width) // 2
    return Label(font, text=text, color=RGB[ICE], x=x, y=122)
