"""The simulator in a terminal: each character cell is two pixels, one above the other."""

import os
import re
import shutil
import sys
from contextlib import ExitStack

from PIL import Image

from badge import keys
from tools import CommandError
from tools.simulator.machine import Front, Machine, SwitchedOff
from tools.simulator.screen import HEIGHT, WIDTH, light_color

_KEYS = {
    **{
        f"\x1b{lead}{end}": key
        for lead in "[O"
        for end, key in zip("ABCD", (keys.UP, keys.DOWN, keys.RIGHT, keys.LEFT), strict=True)
    },
    **dict.fromkeys("ax ", keys.A),
    **dict.fromkeys("bz\x7f", keys.B),
    **dict.fromkeys("\r\n", keys.START),
    **dict.fromkeys("h\t", keys.SELECT),
}
_KEYSTROKE = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)
_LEGEND = "Arrows: move  a or Space: A  b: B  Enter: Start  Tab: Select  q: quit"
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"


def rows_of(image: Image.Image) -> list[str]:
    data, width = image.tobytes(), image.width
    rows = []
    for y in range(0, image.height - 1, 2):
        cells, last = [], b""
        for at in range(y * width * 3, (y + 1) * width * 3, 3):
            pair = data[at : at + 3] + data[at + width * 3 : at + width * 3 + 3]
            cells.append(
                "▀" if pair == last else "\x1b[38;2;{};{};{};48;2;{};{};{}m▀".format(*pair)
            )
            last = pair
        rows.append("".join(cells) + "\x1b[0m")
    return rows


class Terminal(Front):
    """Keys come from standard input, typed or piped; its end switches the badge off."""

    def __init__(self) -> None:
        if sys.stdin is None:
            raise CommandError("there is no display and no keyboard: use --headless")
        self._restore = ExitStack()
        self._rows: list[str] = []
        self._shown: tuple[object, ...] = ()
        if sys.platform != "win32" and sys.stdin.isatty():
            import termios
            import tty

            before = termios.tcgetattr(sys.stdin)
            self._restore.callback(termios.tcsetattr, sys.stdin, termios.TCSADRAIN, before)
            tty.setcbreak(sys.stdin)
        if sys.stdout.isatty():
            _write(_ENTER)
            self._restore.callback(_write, _LEAVE)

    def show(self, machine: Machine) -> None:
        size = shutil.get_terminal_size((WIDTH, HEIGHT))
        state = (size, machine.display.refreshes, machine.display.brightness, machine.lights)
        if state == self._shown:
            return
        if self._shown[:1] != (size,):
            self._rows = []
            _write("\x1b[2J")
        self._shown = state
        image = machine.display.lit_image()
        image.thumbnail((size.columns, max(1, size.lines - 2) * 2), Image.Resampling.BOX)
        lights = "\x1b[38;2;{};{};{}m●●●●●\x1b[0m ".format(*light_color(machine.lights))
        rows = [*rows_of(image), lights + _LEGEND]
        if image.width < WIDTH:
            rows.append(f"Blurred? Zoom out to {WIDTH} columns by {HEIGHT // 2 + 2} lines.")
        changed = (y for y, row in enumerate(rows) if self._rows[y : y + 1] != [row])
        _write("".join(f"\x1b[{y + 1};1H{rows[y]}" for y in changed))
        self._rows = rows

    def events(self) -> list[int]:
        events = []
        for stroke in _KEYSTROKE.findall(_typed()):
            if stroke in ("q", "\x04"):
                raise SwitchedOff
            key = _KEYS.get(stroke, _KEYS.get(stroke.lower()))
            if key is not None:
                events += [key, key + keys.RELEASED]
        return events

    def close(self) -> None:
        self._restore.close()


def _write(text: str) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def _typed() -> str:
    if sys.platform == "win32":
        import msvcrt

        letter = msvcrt.getwch() if msvcrt.kbhit() else ""
        if letter in ("\0", "\xe0"):
            return "\x1b[" + {"H": "A", "P": "B", "M": "C", "K": "D"}.get(msvcrt.getwch(), "?")
        return letter
    else:  # noqa: RET505 (mypy follows the platform only through an else)
        import select

        if not select.select([sys.stdin], [], [], 0)[0]:
            return ""
        return os.read(sys.stdin.fileno(), 64).decode(errors="ignore") or "q"
