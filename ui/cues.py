"""Short tunes and the colours of the lights."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.controls import Controls

# Each tune is hertz, milliseconds, hertz, milliseconds ...
YOUR_TURN = (784, 35, 1047, 45)
CARD = (1319, 12)
REFUSED = (196, 70)
FROZEN = (2093, 40, 1760, 40, 1397, 60)
BIG_PILE = (392, 45, 494, 45, 587, 45, 784, 70)
CANASTA = (523, 60, 659, 60, 784, 60, 1047, 130)
WON = (523, 90, 659, 90, 784, 90, 1047, 160, 784, 90, 1047, 260)
LOST = (392, 130, 330, 130, 262, 240)

# Dim on purpose: the lights sit just under the screen.
DARK = 0
GREEN = 0x000600
BLUE = 0x00040C
GOLD = 0x180C00


def glow(controls: "Controls", color: int) -> None:
    if color != controls.glow:
        controls.glow = color
        controls.wake()


def sound(controls: "Controls", tune: tuple[int, ...]) -> None:
    """Play a tune. A press cuts it short and is left for whoever waits next."""
    if not controls.settings.sound:
        return
    hardware = controls.hardware
    controls.acknowledge()
    for note in range(0, len(tune), 2):
        if controls.unread is None:
            hardware.tone(tune[note])
            controls.unread = controls.press_within(tune[note + 1])
    hardware.tone(0)
