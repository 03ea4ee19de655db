"""`canasta build`: exactly what goes on the badge's drive."""

import argparse
import subprocess
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path, PurePosixPath

import mpy_cross

from tools import SOURCE, CommandError

Files = dict[str, bytes]  # by path on the drive

MANIFEST = "canasta.txt"  # lists the bundle's files, so that stale ones can be told from others
SETTINGS = {"CIRCUITPY_PYSTACK_SIZE": 4096}  # the default allows too few nested calls
_SCRIPTS = {"code.py": "code.py", "boot.py": "boot.py", "safemode.py": "lib/badge/safemode.py"}
_PACKAGES = ("engine", "ui", "lib/badge")
_DESKTOP_ONLY = ("engine/position.py", "lib/badge/safemode.py")
_LABEL_PACKAGE = "adafruit-circuitpython-display-text"
_LABEL_MODULES = ("adafruit_display_text/__init__.py", "adafruit_display_text/label.py")
_MANIFEST_HEADING = "# Files of Canasta for the PyBadge. Your scores are in canasta.sav."
_ZIP_DATE = (2026, 1, 1, 0, 0, 0)  # fixed, so that the same source gives the same zip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("build/canasta"), metavar="DIR")
    parser.add_argument("--source", action="store_true", help="ship editable .py, not .mpy")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.out.resolve()
    files = bundle(arguments.source)
    write_folder(files, folder)
    archive = folder.parent / f"{folder.name}.zip"
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, data in files.items():
            zipped.writestr(zipfile.ZipInfo(name, _ZIP_DATE), data, zipfile.ZIP_DEFLATED)
    size = sum(map(len, files.values())) // 1024
    print(f"Wrote {len(files)} files ({size} KB) to {folder}, and {archive.name} beside it.")
    print("Copy the folder's contents to CIRCUITPY, eject it and press reset.")


def bundle(source: bool = False) -> Files:
    files = game_files()
    if not source:
        files = compiled(files, b"C")
    files |= {name: (SOURCE / path).read_bytes() for name, path in _SCRIPTS.items()}
    files["settings.toml"] = "".join(f"{k} = {v}\n" for k, v in SETTINGS.items()).encode()
    files[MANIFEST] = "\n".join([_MANIFEST_HEADING, *sorted(files), ""]).encode()
    return dict(sorted(files.items()))


def game_files() -> Files:
    """The modules as source, with their art, texts and licences."""
    files = {"lib/badge/LICENSE": (SOURCE / "LICENSE").read_bytes()}
    for package in _PACKAGES:
        for path in (SOURCE / package).rglob("*"):
            name = path.relative_to(SOURCE).as_posix()
            if path.suffix in (".py", ".bin", ".txt") and name not in _DESKTOP_ONLY:
                files[name] = path.read_bytes()
    for installed in metadata.files(_LABEL_PACKAGE) or []:
        if installed.as_posix() in _LABEL_MODULES:
            files[f"lib/{installed.as_posix()}"] = installed.read_binary()
        elif installed.name == "LICENSE":
            files["lib/adafruit_display_text/LICENSE"] = installed.read_binary()
    return files


def compiled(files: Files, magic: bytes) -> Files:
    """With each module as bytecode. CircuitPython's differs from MicroPython's in byte 0 only."""
    modules = [name for name in files if name.endswith(".py")]
    result = {name: data for name, data in files.items() if name not in modules}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        jobs = (pool.submit(_compile, Path(scratch), name, files[name]) for name in modules)
        for name, job in zip(modules, list(jobs), strict=True):
            result[name.removesuffix(".py") + ".mpy"] = magic + job.result()[1:]
    return result


def _compile(scratch: Path, name: str, text: bytes) -> bytes:
    path = scratch / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    process = mpy_cross.run("-s", path.name, str(path), stderr=subprocess.PIPE, text=True)
    _, errors = process.communicate()
    if process.returncode:
        raise CommandError(f"{name} does not compile:\n{errors}")
    return path.with_suffix(".mpy").read_bytes()


def installed_names(folder: Path) -> list[str]:
    """The files of the bundle that is in `folder`. Paths that lead out of it are ignored."""
    manifest = folder / MANIFEST
    lines = manifest.read_text("utf-8", "replace").splitlines() if manifest.is_file() else []
    if lines[:1] != [_MANIFEST_HEADING]:
        return []
    inside = folder.resolve()
    return [name for name in lines[1:] if inside in (folder / name).resolve().parents]


def remove_files(folder: Path, names: list[str]) -> None:
    """Remove these files, and the folders that this leaves empty."""
    for name in names:
        (folder / name).unlink(missing_ok=True)
        for parent in list(PurePosixPath(name).parents)[:-1]:
            if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                (folder / parent).rmdir()


def write_folder(files: Files, folder: Path) -> None:
    """Write to an empty folder, or replace an earlier bundle. Nothing else is ever touched."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file: name a folder")
    earlier = installed_names(folder)
    if folder.is_dir() and any(folder.iterdir()) and not earlier:
        raise CommandError(
            f"{folder} holds other files: name an empty folder, or use `canasta flash` for a badge"
        )
    remove_files(folder, [name for name in earlier if name not in files])
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
