"""The built bundle on the real firmware, under an emulator that the caller supplies."""

import re
import shlex
import subprocess
from pathlib import Path

from tools import CommandError
from tools.bench.tour import worst_settings
from tools.bench.worst_case import write_stored_file
from tools.bundle import bundle, write_folder

_BALLAST = b"ballast = bytearray(15 * 1024)\n"  # the heap that the game must be able to spare
_CHECKUP = b"from badge.device import Device\nfrom ui.checkup import run\nrun(Device())\n"
_LOOK_MS = 10

# Each is the kind of answer that a press should get, and the press. `-` is not measured.
_WALK = """
cursor DOWN; cursor UP; screen A; cursor RIGHT; cursor LEFT; answer UP; - B; answer A;
cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT;
cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor RIGHT; cursor LEFT;
answer UP; answer DOWN; - B; answer SELECT; - B;
screen START; cursor DOWN; screen A; screen B; cursor DOWN; screen A; screen B; cursor DOWN;
screen A; screen B; cursor DOWN; screen A; screen A; screen B; screen B; cursor DOWN; screen A;
screen B; cursor DOWN; screen A; form DOWN; form UP; screen B; screen B;
screen START; cursor UP; screen A; cursor DOWN; screen A; form DOWN; form UP; form UP; screen A;
form DOWN; answer RIGHT; answer LEFT; screen B; screen B; cursor DOWN; cursor DOWN; screen A;
screen A; cursor DOWN; screen RIGHT; screen A; screen B; screen B; screen B;
cursor UP; screen A; screen B; cursor DOWN; screen A;
screen A; screen A
"""
_FIGURES = {
    "cursor": "cursor_to_last_pixel_ms",
    "form": "cursor_with_new_note_to_last_pixel_ms",
    "answer": "press_to_first_answer_ms",
    "screen": "change_of_screen_ms",
}


class Emulator:
    def __init__(self, command: str, firmware: Path, folder: Path) -> None:
        self._command = [*shlex.split(command), "run", str(firmware)]
        self._drive = folder / "drive"
        write_folder(bundle(), self._drive)
        write_stored_file(self._drive, worst_settings())
        self._code = (self._drive / "code.py").read_bytes()

    def measure(self) -> dict[str, float]:
        return self._start_and_idle() | self._presses() | self._checkup()

    def run(self, code: bytes, script: str) -> str:
        (self._drive / "code.py").write_bytes(code)
        command = [*self._command, str(self._drive), "--script", script]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise CommandError(f"the emulator failed:\n{done.stdout[-2000:]}{done.stderr}")
        return done.stdout

    def _start_and_idle(self) -> dict[str, float]:
        mark = f"shot {self._drive.parent}/mark.png"
        script = f"expect code.py output; {mark}; expect canasta ready; {mark}; wait "
        short, long = (self.run(self._code, script + ms) for ms in ("1000", "11000"))
        began, ready = map(float, re.findall(r"\[ *([\d.]+)\] shot", short))
        before, after = (int(re.findall(r"(\d+) instructions", log)[-1]) for log in (short, long))
        return {
            "start_to_title_ms": round((ready - began) * 1000),
            "idle_awake_percent": round((after - before) / (10 * 60e6) * 100, 1),
        }

    def _presses(self) -> dict[str, float]:
        """The worst of each kind. A first answer is found by looking every few milliseconds."""
        walk = [step.split() for step in _WALK.split(";")]
        shots = self._drive.parent
        script = ["expect canasta ready", "wait 500"]
        for number, (kind, key) in enumerate(walk):
            if kind == "answer":
                looks = (f"shot {shots}/{number}-{n:02}.png; wait {_LOOK_MS}" for n in range(20))
                script += [f"down {key}", *looks, f"up {key}", "wait 2000"]
            else:
                # The waits vary, so that presses fall at every phase of the key scan.
                script += [f"press {key}", f"wait {400 + number % 8}"]
        reports = iter(
            re.findall(r"\] press .*", self.run(_BALLAST + self._code, ";".join(script)))
        )
        worst: dict[str, float] = {}
        for number, (kind, _) in enumerate(walk):
            if kind == "answer":
                frames = [path.read_bytes() for path in sorted(shots.glob(f"{number}-*.png"))]
                took = float(frames.count(frames[0]) * _LOOK_MS)
            else:
                took = float((re.findall(r"after ([\d.]+) ms", next(reports)) or ["inf"])[0])
            worst[kind] = max(took, worst.get(kind, 0))
        return {name: worst[kind] for kind, name in _FIGURES.items()}

    def _checkup(self) -> dict[str, float]:
        log = self.run(_CHECKUP, "expect checkup done")
        return {name: int(value) for name, value in re.findall(r"(?m)^([a-z_]+) (\d+)\s*$", log)}
