"""A banner, a tune and a burst of suits. Any press ends it."""

import displayio

from ui import cues
from ui.colors import GOLD, INK
from ui.table import motion
from ui.tiles import HEIGHT, LETTER_WIDTH, WIDTH, Sheet, Text, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

# Each piece's speed at the start, in pixels a second.
_THROWS = (
    (-70, -90),
    (-45, -130),
    (-20, -150),
    (15, -120),
    (40, -145),
    (75, -100),
    (-90, -40),
    (90, -50),
)
_GRAVITY = 150
_FRAME_MS = 30


def run(shell: "Shell", banner: str, tune: tuple[int, ...], over: displayio.Group) -> None:
    layer = displayio.Group()
    if banner:
        doubled = displayio.Group(scale=2, x=WIDTH // 2 - (len(banner) + 2) * LETTER_WIDTH, y=38)
        Text(doubled, 0, 0, ink(INK, GOLD), len(banner) + 2).show(" " + banner)
        layer.append(doubled)
    over.append(layer)
    try:
        cues.glow(shell.controls, cues.GOLD)
        cues.sound(shell.controls, tune)
        _throw_confetti(shell, layer)
    finally:
        over.remove(layer)


def _throw_confetti(shell: "Shell", layer: displayio.Group) -> None:
    controls, sheet = shell.controls, Sheet("confetti")
    pieces = [sheet.grid(layer, WIDTH, HEIGHT) for _ in _THROWS]
    began = shell.hardware.ticks()
    ms = 0
    lasts = motion.pause_ms(controls) * (controls.settings.speed != motion.INSTANT)
    while ms < lasts and controls.unread is None:
        for place, piece in enumerate(pieces):
            across, down = _THROWS[place]
            piece[0] = place % 4
            piece.x = WIDTH // 2 + across * ms // 1000
            piece.y = 48 + (down + _GRAVITY * ms // 1000) * ms // 1000
        controls.unread = controls.press_within(_FRAME_MS)
        ms = controls.since(began)
