"""Turns the modules of a bundle into bytecode, folded, joined and with their names shortened."""

import ast
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import CommandError
from tools.bundler.bytecode import renamed, without_inner_lines
from tools.bundler.folding import Folder
from tools.bundler.listing import NAMES_FILE, names_in
from tools.bundler.merging import HOSTS, merged, module_of, parts_of
from tools.bundler.names import short_names
from tools.bundler.renaming import with_short_names, without_remarks
from tools.bundler.strings import padded, trimmed
from tools.bundler.texts import pooled

Files = dict[str, bytes]  # by path on the drive

_OURS = ("engine/", "ui/", "lib/badge/", "tools/")
# In a module that is never dropped, a name takes less room than a string.
_RESIDENT = ("engine/game.py", "ui/app.py", "lib/badge/store/state.py")
_KEYS = "lib/badge/keys.py"
_PUBLIC = (_KEYS, "lib/badge/boards/")  # an adapter may speak to any library, and be added later


def compiled(files: Files, magic: bytes, scripts: Files) -> Files:
    """CircuitPython's bytecode differs from MicroPython's in byte 0 only. `scripts` stay source."""
    modules = _joined(files)
    names = short_names(*_ours_and_others(modules, scripts))
    result = {name: data for name, data in files.items() if not name.endswith(".py")}
    modules = {name: data for name, data in modules.items() if not _is_empty_package(name, data)}
    # Not in the threads: Python 3.11 cannot parse in two at once.
    modules |= {name: pooled(modules[name]) for name in modules if name.startswith(_OURS)}
    passing = [name for name in modules if name.startswith(_OURS) and name not in _RESIDENT]
    modules |= {name: padded(modules[name]) for name in passing}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        jobs = [pool.submit(_compile, Path(scratch), *pair) for pair in modules.items()]
        for name, job in zip(modules, jobs, strict=True):
            code = job.result() if keeps_its_lines(name) else without_inner_lines(job.result())
            result[name.removesuffix(".py") + ".mpy"] = magic + renamed(code, names)[1:]
    return result


def keeps_its_lines(path: str) -> bool:
    """Line numbers cost a byte each, so what is in the heap during play has one a function."""
    return path.startswith(
        ("ui/menus/", "ui/play/", "ui/coach/", "ui/extras/", "lib/badge/", "tools/")
    )


def lean_source(files: Files, scripts: Files) -> Files:
    """Still Python, but squeezed: the badge has no room for the plain source."""
    folded = _folded(files)
    ours, others = _ours_and_others(folded, scripts)
    short = with_short_names(ours, others)
    kept = {
        name: data for name, data in (files | folded).items() if not _is_empty_package(name, data)
    }
    kept |= {name: without_remarks(pooled(short[name], True)) for name in short if name in kept}
    return kept | {NAMES_FILE: names_in(kept)}


def names_for(files: Files, scripts: Files) -> dict[str, str]:
    return short_names(*_ours_and_others(_joined(files), scripts))


def lines_of(files: Files) -> dict[str, list[tuple[str, int]]]:
    """For each compiled module, the file and the number of each of its lines in the source."""
    folded = _folded(files)
    return {
        path: [
            (part, number)
            for part in parts_of(path, folded)
            for number in range(1, len(files[part].splitlines()) + 1)
        ]
        for path in folded
        if HOSTS.get(path, path) == path
    }


def _joined(files: Files) -> Files:
    folded = _folded(files)
    return {name: data for name, data in folded.items() if "adafruit" in name} | merged(
        {name: data for name, data in folded.items() if "adafruit" not in name}
    )


def _ours_and_others(modules: Files, scripts: Files) -> tuple[Files, Files]:
    ours = {
        n: data for n, data in modules.items() if n.startswith(_OURS) and not n.startswith(_PUBLIC)
    }
    return ours, {name: data for name, data in (modules | scripts).items() if name not in ours}


def _is_empty_package(name: str, source: bytes) -> bool:
    """A bare folder is a package too, and takes less heap and time to import."""
    return name.endswith("/__init__.py") and all(
        isinstance(statement, ast.Expr) for statement in ast.parse(source).body
    )


def _folded(files: Files) -> Files:
    """The modules. Adafruit's library is compiled as it comes."""
    modules = {name: data for name, data in files.items() if name.endswith(".py")}
    ours = {name: module_of(name) for name in modules if "adafruit" not in name}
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
    return trimmed(path.with_suffix(".mpy").read_bytes())
