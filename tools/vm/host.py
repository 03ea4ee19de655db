"""The desktop's side: finding the VM, and laying the game out for it."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools import SOURCE, CommandError
from tools.bundle import compiled, game_files

VM_VARIABLE = "CANASTA_MICROPYTHON"
_STAND_INS = ("displayio.py", "bitmaptools.py")


def find_micropython() -> Path:
    """The 32-bit MicroPython, whose objects are the size of the badge's."""
    fetched = SOURCE / ".cache" / "micropython32" / "micropython32"
    found = os.environ.get(VM_VARIABLE) or shutil.which("micropython32") or fetched
    if not Path(found).is_file():
        raise CommandError(f"no 32-bit MicroPython: run `make vm` on Debian, or set {VM_VARIABLE}")
    return Path(found).resolve()


def lay_out(folder: Path) -> None:
    """The bundle's modules and the stand-ins, all importable from `folder`."""
    files = game_files()
    files["tools/__init__.py"] = b""
    for path in Path(__file__).parent.glob("*.py"):
        if path.name != "host.py":
            files[path.name if path.name in _STAND_INS else f"tools/vm/{path.name}"] = (
                path.read_bytes()
            )
    for name, data in compiled(files, b"M").items():
        path = folder / name.removeprefix("lib/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def run(
    interpreter: Sequence[object],
    folder: Path,
    module: str,
    *arguments: object,
    timeout: int = 1800,
) -> subprocess.CompletedProcess[str]:
    """Run `main` of a module of `tools/vm`."""
    program = f"from tools.vm.{module} import main; main()"
    command = [str(word) for word in (*interpreter, "-c", program, *arguments)]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False, timeout=timeout
    )


def capped(heap_kb: int) -> list[object]:
    return [find_micropython(), "-X", f"heapsize={heap_kb}k"]
