"""Finding the badge's drive, checking what it is, and getting leave to write to it."""

import os
import re
import time
from pathlib import Path

import psutil

from tools import SOURCE, CommandError
from tools.serial_link import GarbledError, connect

_BOOT_OUT = "boot_out.txt"
_OLDEST, _NEWEST_MAJOR = (9, 2), 10
_REMOUNT_SECONDS = 30
_HOLD_B = "Hold B while you press reset, until the title appears. Then run this again."


def find_drive() -> Path:
    drives = _mounted_drives()
    if not drives:
        raise CommandError(
            "no CIRCUITPY drive found. Switch the badge on and connect it with a USB data cable, "
            "or name the drive. If it shows up as PYBADGEBOOT, install CircuitPython first."
        )
    if len(drives) > 1:
        raise CommandError("name one of these drives: " + ", ".join(map(str, drives)))
    return drives[0]


def _mounted_drives() -> list[Path]:
    """Windows mounts by letter, not by label, so any FAT volume with a boot_out.txt counts."""
    mounts = {
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if "CIRCUITPY" in partition.mountpoint or re.search("fat|msdos", partition.fstype.lower())
    }
    return sorted(mount for mount in mounts if os.path.isfile(mount / _BOOT_OUT))


def check_board(drive: Path, source: bool) -> str:
    """The board and its CircuitPython in words, if the game can run on them."""
    if not drive.is_dir():
        raise CommandError(f"there is no drive or folder {drive}")
    path = drive / _BOOT_OUT
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    version = re.search(r"CircuitPython (\d+)\.(\d+)\S*", text)
    if not version:
        raise CommandError(
            f"{drive} is not a CircuitPython drive: it has no {_BOOT_OUT} that names a version. "
            "If it is one, press reset and try again."
        )
    number = (int(version[1]), int(version[2]))
    if number < _OLDEST:
        raise CommandError(f"{version[0]} is too old: install 10.1 or later from circuitpython.org")
    if number[0] > _NEWEST_MAJOR and not source:
        print(f"{version[0]} is newer than this game. If it will not start, flash with --source.")
    board = re.search(r"Board ID:\s*(\w+)", text)
    name = board[1] if board else "unknown"
    if not board or not (SOURCE / "lib" / "badge" / "boards" / f"{name}.py").is_file():
        raise CommandError(
            f"this board ({name}) is not a PyBadge, EdgeBadge or PyGamer. See docs/boards.md."
        )
    return f"{name} with {version[0]}"


def is_writable(drive: Path) -> bool:
    if hasattr(os, "statvfs"):
        return os.access(drive, os.W_OK)
    try:  # Windows tells only those who try
        (drive / _BOOT_OUT).open("r+b").close()
    except OSError:
        return False
    return True


def take_over(drive: Path, port: str | None) -> None:
    """Ask the running game for the drive, and wait for it to come back writable."""
    try:
        with connect(port) as badge:
            badge.ask("DRIVE")
    except (CommandError, GarbledError) as error:
        raise CommandError(
            f"{drive} is read-only, because the game has it. {_HOLD_B}\n"
            f"Asking the game for it failed: {error}"
        ) from None
    print("The game is handing the drive over...")
    deadline = time.monotonic() + _REMOUNT_SECONDS
    while not (os.path.isfile(drive / _BOOT_OUT) and is_writable(drive)):
        if time.monotonic() > deadline:
            raise CommandError(f"{drive} did not come back writable. Mount it again, or: {_HOLD_B}")
        time.sleep(0.5)
