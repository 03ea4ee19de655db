"""Speed, sound, lights and brightness, and handing the drive to a computer."""

from badge.keys import A
from badge.version import VERSION
from ui import cues
from ui.form import Form, notes_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

_CHOICES = (
    ("Speed", "speed", ("Slow", "Normal", "Fast", "Instant")),
    ("Sound", "sound", ("Off", "On")),
    ("Lights", "lights", ("Off", "On")),
    ("Brightness", "brightness", ("1", "2", "3", "4", "5")),
    ("Questions", "questions", ("Off", "On")),
    ("Table memory", "memory", ("Off", "On")),
    ("Blunder warning", "warnings", ("Off", "On")),
    ("Rivals speak", "rivals_speak", ("Off", "On")),
)
_HAND_OVER = "Copy from a computer..."
_HOLD_STEPS = 20
_HOLD_STEP_MS = 100


def run(shell: "Shell") -> None:
    settings = shell.settings
    form = Form(shell, "Settings  v" + VERSION, notes_from("settings"))
    while True:
        # bundle-safe: a setting's name is a literal in _CHOICES
        rows = [(label, values[getattr(settings, name)]) for label, name, values in _CHOICES]
        answer = form.ask(rows + [(_HAND_OVER, "")])
        if answer is None:
            return
        if answer[0] == _HAND_OVER:
            _offer_drive(shell)
            continue
        _, name, values = _CHOICES[form.chosen]
        # bundle-safe: a setting's name is a literal in _CHOICES
        setattr(settings, name, (getattr(settings, name) + answer[1]) % len(values))
        shell.controls.wake()
        if name == "sound":
            cues.sound(shell.controls, cues.YOUR_TURN)


def _offer_drive(shell: "Shell") -> None:
    text = (
        "The badge restarts, and a computer may then write to its drive. "
        "Nothing is saved until you press reset."
    )
    while shell.page.ask("Copy from a computer", text, "Hold A for 2 s   B:back"):
        for step in range(_HOLD_STEPS):
            shell.page.rows[-2].show("   " + "♦" * (step + 1))
            shell.controls.press_within(_HOLD_STEP_MS)
            if shell.controls.held != A:
                break
        else:
            shell.hardware.hand_over_drive()
            return
