"""The built bundle on the real firmware, under the project's emulator or the caller's."""

import re
import shlex
import subprocess
from functools import partial
from pathlib import Path

from badge.store.create_file import BLANK_NAME
from tools import CommandError
from tools.bench.worst_case import worst_settings, write_stored_file
from tools.bundler.build import bundle, write_folder

_BALLAST = b"ballast = bytearray(15 * 1024)\n"  # the heap that the game must be able to spare
_CHECKUP = b"from badge.device import Device\nfrom ui.checkup import run\nrun(Device())\n"
_LOOK_MS = 10
_PRESSES_IN_AN_EXPORT = 30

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
cursor DOWN; screen A; screen A; screen A; screen B; cursor DOWN; screen A; screen B; cursor DOWN;
screen A; screen B; cursor DOWN; screen A; screen A; screen B; cursor DOWN; screen A; screen B;
screen B; cursor UP; cursor UP; screen A; screen A; screen B; screen A; screen DOWN; screen B
"""
_PLAY = "wait 500; monkey 150 A A A B UP"
_WATCH_HEAP = (
    b"import gc; device.collect = lambda: (gc.collect(), print('free', gc.mem_free()));"
    b"App(device).run()"
)
_FIGURES = {
    "cursor": "cursor_to_last_pixel_ms",
    "form": "cursor_with_new_note_to_last_pixel_ms",
    "answer": "press_to_first_answer_ms",
    "screen": "change_of_screen_ms",
}


def _run_command(command: str, arguments: list[str]) -> tuple[int, str]:
    done = subprocess.run([*shlex.split(command), *arguments], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def _run_our_own(arguments: list[str]) -> tuple[int, str]:
    try:
        from tools.emulator.command import main
    except ImportError as error:
        raise CommandError(
            f'the emulator needs Linux and its libraries ({error}): pip install ".[emulator]"'
        ) from None
    lines: list[str] = []
    return main(arguments, lines.append), "\n".join(lines)


class Emulator:
    def __init__(self, command: str | None, firmware: Path, folder: Path) -> None:
        self._emulate = partial(_run_command, command) if command else _run_our_own
        self._firmware = firmware
        self._drive = folder / "drive"
        write_folder({n: data for n, data in bundle().items() if n != BLANK_NAME}, self._drive)
        write_stored_file(self._drive, worst_settings())
        self._code = (self._drive / "code.py").read_bytes()

    def measure(self) -> dict[str, float]:
        return (
            self._start_and_idle()
            | self._presses(_BALLAST)
            | {"whole_heap_" + name: ms for name, ms in self._presses(b"").items()}
            | self._export()
            | self._heap()
            | self._checkup()
        )

    def run(self, code: bytes, script: str, *options: str) -> str:
        (self._drive / "code.py").write_bytes(code)
        arguments = ["run", str(self._firmware), str(self._drive), "--script", script, *options]
        status, log = self._emulate(arguments)
        if status:
            raise CommandError(f"the emulator failed:\n{log[-2000:]}")
        return log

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

    def _presses(self, ballast: bytes) -> dict[str, float]:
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
        reports = iter(re.findall(r"\] press .*", self.run(ballast + self._code, ";".join(script))))
        worst: dict[str, float] = {}
        for number, (kind, _) in enumerate(walk):
            if kind == "answer":
                frames = [path.read_bytes() for path in sorted(shots.glob(f"{number}-*.png"))]
                took = float(frames.count(frames[0]) * _LOOK_MS)
            else:
                took = float((re.findall(r"after ([\d.]+) ms", next(reports)) or ["inf"])[0])
            worst[kind] = max(took, worst.get(kind, 0))
        return {name: worst[kind] for kind, name in _FIGURES.items()}

    def _export(self) -> dict[str, float]:
        """Over USB, at the title: alone, and then with the cursor moving all the while."""
        ask = "plug; expect canasta ready; wait 500; send data RECORDS; receive data BEGIN; "
        log = self.run(self._code, ask + "receive data END*")
        began, ended = map(float, re.findall(r"\[ *([\d.]+)\] data> (?:BEGIN|END)", log))
        waits = (f"wait {number}" for number in range(1, _PRESSES_IN_AN_EXPORT))
        script = "".join(f"hold DOWN 30; {wait}; " for wait in waits) + "receive data END*"
        during = self.run(self._code, ask + script, "--settle", "100").partition("data> END")[0]
        return {
            "export_over_usb_ms": round((ended - began) * 1000),
            "cursor_during_export_ms": max(map(float, re.findall(r"after ([\d.]+) ms", during))),
        }

    def _heap(self) -> dict[str, float]:
        """The least at any wait for a press, on the walk and then in play with both bots loaded."""
        walk = (f"press {step.split()[1]}; wait 300" for step in _WALK.split(";"))
        script = ";".join(["expect canasta ready; wait 500", *walk, _PLAY])
        watched = self._code.replace(b"App(device).run()", _WATCH_HEAP)
        least = min(map(int, re.findall(r"free (\d+)", self.run(watched, script))))
        return {"least_free_bytes": least}

    def _checkup(self) -> dict[str, float]:
        log = self.run(_CHECKUP, "expect checkup done")
        return {name: int(value) for name, value in re.findall(r"(?m)^(\w+) (\d+)\s*$", log)}
