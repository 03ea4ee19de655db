"""Makes the drive writable by the computer, by asking the running game to hand it over."""

import errno
import os
import time
from pathlib import Path

from badge.store.create_file import FILLER_NAME
from tools import CommandError
from tools.drive.boot_out import Board, board_at
from tools.drive.finding import mounted_boards
from tools.files import write_durably
from tools.serial_link import GarbledError, connect

_REMOUNT_SECONDS = 30
_KEEP_OPEN_SECONDS = 0.6  # some releases restart only while the port is still open
_BOOT_SCRIPTS = ("boot.txt", "boot.py", "settings.txt", "settings.py")
_HOLD_B = "Hold B, press reset, and keep B down for 5 seconds. Then run this again."


def is_writable(drive: Path) -> bool:
    """Return whether the computer can write to the drive.

    This tries a write, because until then Windows calls a write-protected drive writable.
    """
    if not os.access(drive, os.W_OK):
        return False
    try:
        write_durably(drive / FILLER_NAME, b"?")
        (drive / FILLER_NAME).unlink()
    except OSError as error:
        return error.errno == errno.ENOSPC
    return True


def take_over(drive: Path, board: Board, port: str | None) -> Path:
    """Ask the game for the drive if it is read-only. Returns where it is now mounted."""
    if is_writable(drive):
        return drive
    try:
        with connect(port, board.uid) as badge:
            badge.ask("DRIVE")
            time.sleep(_KEEP_OPEN_SECONDS)
    except (CommandError, GarbledError) as error:
        if not _has_game(drive):
            raise CommandError(_describe_read_only(drive)) from None
        raise CommandError(
            f"{drive} is read-only, because the game has it. {_HOLD_B}\n"
            f"Asking the game for it failed: {error}"
        ) from None
    print("The game is handing the drive over...")
    deadline = time.monotonic() + _REMOUNT_SECONDS
    while time.monotonic() < deadline:
        # It may come back under another name, and another board may take this one.
        for mount in [drive, *(mounted_boards() if board.uid else ())]:
            if board_at(mount) == board and is_writable(mount):
                return mount
        time.sleep(0.5)
    raise CommandError(f"{drive} did not come back writable. Mount it again, or: {_HOLD_B}")


def _has_game(drive: Path) -> bool:
    """Return whether the drive has the game's boot.py, which is what takes it from the computer."""
    path = drive / "boot.py"
    return path.is_file() and b"Canasta" in path.read_bytes()


def _describe_read_only(drive: Path) -> str:
    """Return the causes and remedies for a read-only drive that the game has not taken."""
    text = f"{drive} is read-only, and Canasta's boot.py is not on it. "
    for name in _BOOT_SCRIPTS:
        if (drive / name).is_file():
            text += (
                f"Its own {name} may keep the drive for the badge: to skip that, press reset, "
                "and again while the light is yellow, which starts safe mode. Otherwise: "
            )
            break
    return text + (
        "Eject the drive, press reset, and mount it again with permission to write. If it stays "
        "read-only, repair it with your computer's disk check."
    )
