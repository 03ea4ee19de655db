"""The desktop's side: finding a VM, laying the game out for it, and running it."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools import SOURCE, CommandError
from tools.bundler.build import LIBRARIES, game_files, scripts
from tools.bundler.compiling import compiled

_STAND_INS = ("displayio.py", "bitmaptools.py")
_FETCHED = {32: "micropython32/micropython32", 64: "micropython64/bin/micropython"}
_LONGEST_RUN_SECONDS = 1800


class MissingToolError(CommandError):
    pass


def find_micropython(bits: int = 32) -> Path:
    """The 32-bit VM has objects of the badge's size; the 64-bit one is the yardstick of time."""
    variable = f"CANASTA_MICROPYTHON{bits}"
    path = Path(os.environ.get(variable) or SOURCE / ".cache" / _FETCHED[bits])
    if not path.is_file():
        raise MissingToolError(f"no {bits}-bit MicroPython: run `make vm`, or set {variable}")
    return path.resolve()


def lay_out(folder: Path) -> None:
    """The bundle's modules and the stand-ins, all importable from `folder`."""
    files = game_files() | {"tools/__init__.py": b""}
    for path in Path(__file__).parent.glob("*.py"):
        if path.name != "host.py":
            name = path.name if path.name in _STAND_INS else f"tools/vm/{path.name}"
            files[name] = path.read_bytes()
    for name, data in compiled(files, b"M", scripts() | {"starter": b"main"}).items():
        path = folder / name.removeprefix("lib/").removeprefix(LIBRARIES)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def output(interpreter: Sequence[object], folder: Path, module: str, *arguments: object) -> str:
    """What `main` of a module of `tools/vm` prints."""
    program = f"from tools.vm.{module} import main; main()"
    command = [str(word) for word in (*interpreter, "-c", program, *arguments)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=_LONGEST_RUN_SECONDS
    )
    if done.returncode:
        raise CommandError(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout
