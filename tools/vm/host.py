"""The desktop's side: finding a VM, laying the game out for it, and running it."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from tools import SOURCE, CommandError
from tools.bundler.build import LIBRARIES, game_files, scripts
from tools.bundler.compiling import compiled, lean_source, plain_bytecode
from tools.bundler.listing import NAMES_FILE, names_in

_STAND_INS = ("displayio.py", "bitmaptools.py")
_NEVER_LOADED = r"badge/(device|start|speaker|boards)|tools/vm/(?!replay)"  # by a game on the VM
_FETCHED = {32: "micropython32/micropython32", 64: "micropython64/bin/micropython"}
_LONGEST_RUN_SECONDS = 1800


class MissingToolError(CommandError):
    pass


def find_micropython(bits: int = 32) -> Path:
    """Return a VM. The 32-bit one has objects of the badge's size; the other measures time."""
    variable = f"CANASTA_MICROPYTHON{bits}"
    path = Path(os.environ.get(variable) or SOURCE / ".cache" / _FETCHED[bits])
    if not path.is_file():
        raise MissingToolError(f"no {bits}-bit MicroPython: run `make vm`, or set {variable}")
    return path.resolve()


def lay_out(folder: Path, kind: Literal["compiled", "plain", "source"] = "compiled") -> None:
    """Write a kind of bundle and the stand-ins into `folder`. Plain bytecode is not squeezed."""
    files = game_files() | {"tools/__init__.py": b""}
    for path in Path(__file__).parent.glob("*.py"):
        if path.name != "host.py":
            name = path.name if path.name in _STAND_INS else f"tools/vm/{path.name}"
            files[name] = path.read_bytes()
    starters = scripts() | {"starter": b"main"}
    if kind == "source":
        files = lean_source(files, starters)
    else:
        files = plain_bytecode(files, b"M") if kind == "plain" else compiled(files, b"M", starters)
    loaded = {name: data for name, data in files.items() if not re.search(_NEVER_LOADED, name)}
    files[NAMES_FILE] = re.sub(rb"(?m)^/(ui/)?lib/", b"", names_in(loaded))
    for name, data in files.items():
        path = folder / name.removeprefix("lib/").removeprefix(LIBRARIES)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def output(interpreter: Sequence[object], folder: Path, module: str, *arguments: object) -> str:
    """Return what `main` of a module of `tools/vm` prints."""
    program = f"from tools.vm.{module} import main; main()"
    command = [str(word) for word in (*interpreter, "-c", program, *arguments)]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=_LONGEST_RUN_SECONDS
    )
    if done.returncode:
        raise CommandError(f"{' '.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout
