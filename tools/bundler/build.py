"""`canasta build`: exactly what goes on the badge's drive."""

import argparse
import io
import zipfile
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from badge.store.create_file import BLANK_NAME
from tools import SOURCE, CommandError, manifest
from tools.bundler import layout
from tools.bundler.compiling import Files, compiled, lean_source
from tools.drive import boot_out
from tools.files import remove_unfinished, write_atomically
from tools.stored import blank_file

SETTINGS = {
    "CIRCUITPY_PYSTACK_SIZE": 4096,  # the default allows too few nested calls
    "CIRCUITPY_HEAP_START_SIZE": 49152,  # growing in small steps would leave holes in the RAM
}
_SCRIPTS = {"code.py": "code.py", "boot.py": "boot.py", "safemode.py": "lib/badge/safemode.py"}
_PACKAGES = ("engine", "ui", "lib/badge")
_DESKTOP_ONLY = ("position.py", "safemode.py")
LIBRARIES = layout.LIBRARIES
_LABEL_PACKAGE = "adafruit-circuitpython-display-text"
_LABEL_MODULES = ("adafruit_display_text/__init__.py", "adafruit_display_text/label.py")
_ZIP_DATE = (2026, 1, 1, 0, 0, 0)  # fixed, so that the same source gives the same zip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("build/canasta"), metavar="DIR")
    parser.add_argument("--source", action="store_true", help="ship .py, not .mpy")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.out.resolve()
    if (folder / boot_out.NAME).exists():
        raise CommandError(f"{folder} is a board's drive: use `canasta flash` for that")
    archive = folder.parent / f"{folder.name}.zip"
    if archive.exists() and not _is_a_bundle(archive):
        raise CommandError(f"{archive} is not an earlier build: move it, or name another folder")
    files = bundle(ships_source(arguments.source))
    write_folder(files, folder)
    write_atomically(archive, _zipped(files))
    size = sum(map(len, files.values())) // 1024
    print(f"Wrote {len(files)} files ({size} KB) to {folder}, and {archive.name} beside it.")
    print("Copy the folder's contents to CIRCUITPY, eject it and press reset.")


def _is_a_bundle(archive: Path) -> bool:
    if not zipfile.is_zipfile(archive):
        return False
    with zipfile.ZipFile(archive) as opened:
        return manifest.NAME in opened.namelist()


def _zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, _ZIP_DATE), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def ships_source(asked: bool) -> bool:
    if asked or find_spec("mpy_cross"):
        return asked
    print("mpy-cross is not installed, so the game goes as source, which is slower on the badge.")
    return True


def bundle(source: bool = False) -> Files:
    files = (
        lean_source(game_files(), scripts()) if source else compiled(game_files(), b"C", scripts())
    )
    files |= scripts()
    files["settings.toml"] = "".join(f"{k} = {v}\n" for k, v in SETTINGS.items()).encode()
    files[BLANK_NAME] = blank_file()  # not as canasta.sav, which an update would replace
    files[manifest.NAME] = manifest.text_of(manifest.entry(*file) for file in files.items())
    return dict(sorted(files.items()))


def game_files() -> Files:
    """The modules as source, with their art, texts and licences."""
    files = {"lib/badge/LICENSE": (SOURCE / "LICENSE").read_bytes()}
    for package in _PACKAGES:
        for path in (SOURCE / package).rglob("*"):
            name = path.relative_to(SOURCE).as_posix()
            if path.suffix in (".py", ".bin", ".bmp", ".txt") and path.name not in _DESKTOP_ONLY:
                files[name] = path.read_bytes()
    for installed in metadata.files(_LABEL_PACKAGE) or []:
        if installed.as_posix() in _LABEL_MODULES:
            files[LIBRARIES + installed.as_posix()] = installed.read_binary()
        elif installed.name == "LICENSE":
            files[LIBRARIES + "adafruit_display_text/LICENSE"] = installed.read_binary()
    return files


def scripts() -> Files:
    return {name: (SOURCE / path).read_bytes() for name, path in _SCRIPTS.items()}


def write_folder(files: Files, folder: Path) -> None:
    """Write to an empty folder, or replace an earlier bundle as long as nobody has edited it."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file: name a folder")
    remove_unfinished(folder, manifest.NAME)
    earlier = manifest.read(folder)
    if folder.is_dir() and any(folder.iterdir()) and not earlier:
        raise CommandError(
            f"{folder} holds other files: name an empty folder, or use `canasta flash` for a badge"
        )
    for name in sorted(files.keys() | {name for name, _ in earlier}):
        path, new = folder / name, files.get(name, b"")
        if path.is_file() and not manifest.is_expendable(name, path.read_bytes(), earlier, new):
            raise CommandError(f"{path} has been edited: move it away, or name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    manifest.claim(folder, files)
    manifest.remove_files(folder, [name for name, _ in earlier if name not in files])
    for name in sorted(files.keys() - {manifest.NAME}):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    write_atomically(folder / manifest.NAME, files[manifest.NAME])
