"""The steps of an install. Each is safe to repeat, so running it again mends an interrupted one."""

import argparse
import os
import shutil
import zlib
from pathlib import Path

import platformdirs
from rich.progress import track

from badge.opening import ROOM_NEEDED
from badge.records import FILE_NAME
from tools import CommandError, manifest
from tools.bundle import bundle
from tools.files import remove_unfinished, write_atomically, write_durably
from tools.flash import target
from tools.flash.plan import Plan, make_plan

BACKUP_FOLDER = "canasta-backup"
_IRREPLACEABLE = ("settings.toml", manifest.NAME)  # a second run builds on what these hold


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("drive", nargs="?", type=Path, metavar="DRIVE", help="default: search")
    parser.add_argument("--source", action="store_true", help="install editable .py, not .mpy")
    parser.add_argument("--port", help="the badge's data port (default: search for it)")


def run(arguments: argparse.Namespace) -> None:
    drive = arguments.drive or target.find_drive()
    print(f"Found a {target.check_board(drive, arguments.source)} at {drive}")
    files = bundle(arguments.source)
    plan = make_plan(drive, files)
    if not plan.changed and not plan.stale:
        print("The game is up to date.")
        return
    _check_room(drive, plan)
    if not target.is_writable(drive):
        target.take_over(drive, arguments.port)
    try:
        _back_up(drive, plan)
        _install(drive, plan)
    except OSError as error:
        raise CommandError(f"the copy stopped ({error}). Run this again to finish it.") from None
    print(f"Copied {len(plan.changed)} files, removed {len(plan.stale)}, and verified them all.")
    print("Now eject the drive and press the badge's reset button.")


def _check_room(drive: Path, plan: Plan) -> None:
    needed = plan.bytes_needed + (0 if (drive / FILE_NAME).exists() else ROOM_NEEDED)
    free = shutil.disk_usage(drive).free
    if free < needed:
        raise CommandError(
            f"not enough free space: the game and its scores need {needed // 1024} KB more, and "
            f"{drive} has {free // 1024} KB. Delete some files and empty the trash."
        )


def _back_up(drive: Path, plan: Plan) -> None:
    """Copies go to this computer, and the owner's files to the drive as well."""
    computer = platformdirs.user_data_path("canasta", appauthor=False) / "backups"
    for name, data in plan.theirs.items():
        _keep(computer, name, data)
        print(f"Kept your {name} as {_keep(drive / BACKUP_FOLDER, name, data)}")
    if (drive / FILE_NAME).is_file():
        copy = _keep(computer, FILE_NAME, (drive / FILE_NAME).read_bytes())
        print(f"Your scores stay on the badge, with a copy in {copy}")


def _keep(folder: Path, name: str, data: bytes) -> Path:
    """A copy that never replaces a different one."""
    path = folder / name
    if path.exists() and path.read_bytes() != data:
        path = path.with_stem(f"{path.stem}-{zlib.crc32(data):08x}")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)
    return path


def _install(drive: Path, plan: Plan) -> None:
    for name in _IRREPLACEABLE:
        remove_unfinished(drive / name)
    manifest.claim(drive, plan.files)
    manifest.remove_files(drive, plan.stale)
    names = plan.changed if manifest.NAME in plan.changed else [manifest.NAME, *plan.changed]
    for name in track(names, "Copying"):
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        write = write_atomically if name in _IRREPLACEABLE else write_durably
        write(drive / name, plan.files[name])
    if hasattr(os, "sync"):
        os.sync()
    for name, data in plan.files.items():
        if _read_afresh(drive / name) != data:
            raise CommandError(f"{name} did not arrive whole. Check the cable and run this again.")


def _read_afresh(path: Path) -> bytes:
    """From the drive, not from the computer's cache, where the system allows that."""
    with path.open("rb") as file:
        if hasattr(os, "posix_fadvise"):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return file.read()
