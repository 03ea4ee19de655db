"""A badge on the emulator, whose drive a test can fill and look into."""

import os
import re
import shlex
import sys
import tempfile
from pathlib import Path

import pytest

from badge.store.create_file import BLANK_NAME
from badge.store.records import FILE_NAME
from tests.drives import contents, put
from tools import stored

VARIABLE = "CANASTA_FIRMWARE"
FIRMWARES = [Path(path) for path in os.environ.get(VARIABLE, "").split(os.pathsep) if path]
CANASTA = f"{shlex.quote(sys.executable)} -P -m canasta"
READY = "expect canasta ready; wait 300"
FLASH = f"plug; host {CANASTA} flash {{drive}} --port {{data}}"
# What tools/vm/graphics.py prints on the firmware, which tests/test_firmware.py confirms.
_BYTES = {"font": 736, "cards": 2032, "ink": 48, "palette": 272, "sprite": 96, "line": 128}
WEIGHTS = pytest.approx(_BYTES | {"backdrop": 224, "group": 80}, rel=0.05)


def weights_in(log):
    return {name: int(size) for name, size in re.findall(r"weight (\w+) (\d+)", log)}


class EmulatedBadge:
    def __init__(self, firmware, folder):
        self.firmware, self.folder = firmware, folder
        self.state = folder / "state"
        self.run("expect Hello World")

    def run(self, script, *options):
        """Switch on, follow the script and switch off. Returns the log."""
        from tools.emulator.command import main

        lines, nothing = [], self.scratch()
        arguments = [self.firmware, nothing, "--state", self.state, "--script", script, *options]
        status = main(["run", *map(str, arguments), "--seconds", "300"], lines.append)
        assert status == 0, "\n".join(lines[-40:])
        return "\n".join(lines)

    def scratch(self):
        return Path(tempfile.mkdtemp(dir=self.folder))

    def mtools(self, program, *arguments, state=None):
        from tools.emulator.drive import mtools

        return mtools(program, (state or self.state) / "qspi.img", *arguments, check=not state)

    def drag(self, files):
        """Copy in the order given, each file to the first free clusters."""
        folder = put(self.scratch(), files)
        tops = dict.fromkeys(name.split("/")[0] for name in files)
        self.mtools("mcopy", "-o", "-s", *(str(folder / top) for top in tops), "::/")

    def files(self, state=None):
        folder = self.scratch()
        self.mtools("mcopy", "-s", "-n", "::/", str(folder), state=state)
        return contents(folder)

    def store(self):
        return stored.opened(self.files()[FILE_NAME])

    def pieces(self, name=FILE_NAME):
        from tools.emulator.drive import pieces_of

        return len(pieces_of(self.state / "qspi.img", name))

    def harmful_cuts(self, script):
        """The log, and the erases after which a cut would lose a file or a score."""
        before, cuts = self.files(), self.scratch()
        log = self.run(f"cuts {cuts}; {script}")
        games = stored.opened(before.get(FILE_NAME, b"")).games
        others = {n: data for n, data in before.items() if n not in (FILE_NAME, BLANK_NAME)}
        others.pop("boot_out.txt")
        harmful = []
        for state in cuts.iterdir():
            left = self.files(state)
            store = stored.opened(left.get(FILE_NAME, b""))
            lost = FILE_NAME in before and (not stored.is_readable(store) or store.games < games)
            if lost or not others.items() <= left.items():
                harmful.append(int(state.name))
        return log, sorted(harmful)


def erases(log):
    """What each erase of the drive's flash held."""
    return re.findall(r"\] erase sector (\d+ .*)", log)
