"""How long a move stays on show, at each speed of the settings."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.controls import Controls

INSTANT = 3
_PAUSE_MS = (1500, 850, 400, 60)


def pause_ms(controls: "Controls") -> int:
    return _PAUSE_MS[controls.settings.speed]
