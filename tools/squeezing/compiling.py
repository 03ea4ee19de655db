"""Turns the modules of a bundle into bytecode, with constants folded and names shortened."""

import ast
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import CommandError
from tools.squeezing.bytecode import renamed
from tools.squeezing.folding import Folder
from tools.squeezing.listing import NAMES_FILE, names_in
from tools.squeezing.names import short_names

Files = dict[str, bytes]  # by path on the drive

_OURS = ("engine/", "ui/", "lib/badge/", "tools/")
_KEYS = "lib/badge/keys.py"
_PUBLIC = (_KEYS, "lib/badge/boards/")  # an adapter may speak to any library, and be added later


def compiled(files: Files, magic: bytes, scripts: Files) -> Files:
    """CircuitPython's bytecode differs from MicroPython's in byte 0 only. `scripts` stay source."""
    modules = _folded(files)
    names = _names_for(modules, scripts)
    result = {name: data for name, data in files.items() if name not in modules}
    modules = {name: data for name, data in modules.items() if not _is_empty_package(name, data)}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        jobs = [pool.submit(_compile, Path(scratch), *pair) for pair in modules.items()]
        for name, job in zip(modules, jobs, strict=True):
            result[name.removesuffix(".py") + ".mpy"] = magic + renamed(job.result(), names)[1:]
    return result


def lean_source(files: Files) -> Files:
    """Still Python, but with fewer names: the badge has no room for all of the plain source's."""
    folded = files | _folded(files)
    kept = {name: data for name, data in folded.items() if not _is_empty_package(name, data)}
    return kept | {NAMES_FILE: names_in(kept)}


def names_for(files: Files, scripts: Files) -> dict[str, str]:
    return _names_for(_folded(files), scripts)


def _names_for(modules: Files, scripts: Files) -> dict[str, str]:
    ours = {
        n: data for n, data in modules.items() if n.startswith(_OURS) and not n.startswith(_PUBLIC)
    }
    others = {name: data for name, data in (modules | scripts).items() if name not in ours}
    return short_names(ours, others)


def _is_empty_package(name: str, source: bytes) -> bool:
    """A bare folder is a package too, and takes less heap and time to import."""
    return name.endswith("/__init__.py") and all(
        isinstance(statement, ast.Expr) for statement in ast.parse(source).body
    )


def _folded(files: Files) -> Files:
    """The modules. Adafruit's library is compiled as it comes."""
    modules = {name: data for name, data in files.items() if name.endswith(".py")}
    ours = {
        name: name.removeprefix("lib/")
        .removesuffix(".py")
        .removesuffix("/__init__")
        .replace("/", ".")
        for name in modules
        if "adafruit" not in name
    }
    folder = Folder({module: modules[name] for name, module in ours.items()})
    return modules | {name: folder.fold(module) for name, module in ours.items() if name != _KEYS}


def _compile(scratch: Path, name: str, text: bytes) -> bytes:
    import mpy_cross  # not above: some computers have no wheel of it

    path = scratch / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    # Tracebacks name the file by its stem, which the heap already holds as the module's name.
    process = mpy_cross.run("-s", path.stem, str(path), stderr=subprocess.PIPE, text=True)
    _, errors = process.communicate()
    if process.returncode:
        raise CommandError(f"{name} does not compile:\n{errors}")
    return path.with_suffix(".mpy").read_bytes()
