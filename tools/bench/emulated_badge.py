"""The built bundle on the real firmware, under the project's emulator or the caller's."""

import random
import shlex
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from badge.keys import NAMES, A
from badge.store.create_file import BLANK_NAME
from badge.store.records import FILE_NAME
from tools import CommandError
from tools.bundler.build import bundle, write_folder
from tools.vm.replay import CHECKPOINT

READY = "expect canasta ready"
REFUSED = "allocation refused"  # as the emulator logs each call of the firmware's m_malloc_fail
_IDLE_MS = 400  # longer than a tune, and than any pause at Instant speed
_IDLE_BETWEEN_AS_MS = 800  # or the game would take the second for a slip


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


def seeds() -> Iterator[int]:
    """Yield the seeds that the emulated badge will deal its games from."""
    words = random.Random(0)
    while True:
        yield int.from_bytes(bytes(words.getrandbits(32) & 255 for _ in range(4)), "little")


def steps_for(keys: bytes | bytearray) -> list[str]:
    """Return a script's steps that press each recorded key once the game is waiting for it."""
    pressed = [key for key in keys if key != CHECKPOINT]
    return [
        f"idle {_IDLE_BETWEEN_AS_MS if key == A == last else _IDLE_MS}; press {NAMES[key]}"
        for last, key in zip([None, *pressed], pressed, strict=False)
    ]


class EmulatedBadge:
    """Each run starts from a new copy of the bundle."""

    def __init__(
        self, command: str | None, firmware: Path, folder: Path, source: bool = False
    ) -> None:
        self._emulate = partial(_run_command, command) if command else _run_our_own
        self._firmware = firmware
        self.folder, self._drive = folder, folder / "drive"
        files = {name: data for name, data in bundle(source).items() if name != BLANK_NAME}
        write_folder(files, self._drive)
        self.code = files["code.py"]

    def code_sparing(self, kilobytes: int) -> bytes:
        """Return a code.py that takes so much heap away before it starts the game."""
        return b"ballast = bytearray(%d)\n" % (kilobytes * 1024) + self.code

    def stored_in(self, state: Path) -> bytes:
        """Return the stored file that a run with `--state` has left."""
        from tools.emulator.drive import mtools

        mtools("mcopy", state / "qspi.img", "-n", "::" + FILE_NAME, str(state))
        return (state / FILE_NAME).read_bytes()

    def run(self, code: bytes, stored: bytes, script: str, *options: str) -> str:
        """Follow a script with this code.py and this stored file, and return the log."""
        (self._drive / "code.py").write_bytes(code)
        (self._drive / FILE_NAME).write_bytes(stored)
        (self.folder / "script.txt").write_text(script)
        arguments = ["run", self._firmware, self._drive, "--script", self.folder / "script.txt"]
        status, log = self._emulate([*map(str, arguments), *options])
        if status:
            raise CommandError(f"the emulator failed:\n{log[-2000:]}")
        return log
