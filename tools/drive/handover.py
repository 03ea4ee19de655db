"""Getting leave to write to the drive."""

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
_LINGER_SECONDS = 0.6  # the first release restarts only if the port is still open
_HOLD_B = "Hold B, press reset, and keep B down for 5 seconds. Then run this again."


def is_writable(drive: Path) -> bool:
    """Windows calls a write-protected drive writable until something is written."""
    if not os.access(drive, os.W_OK):
        return False
    try:
        write_durably(drive / FILLER_NAME, b"?")
        (drive / FILLER_NAME).unlink()
    except OSError as error:
        return error.errno == errno.ENOSPC
    return True


def take_over(drive: Path, board: Board, port: str | None) -> Path:
    """Ask the game for the drive if it has it. Returns where the drive is now mounted."""
    if is_writable(drive):
        return drive
    try:
        with connect(port, board.uid) as badge:
            badge.ask("DRIVE")
            time.sleep(_LINGER_SECONDS)
    except (CommandError, GarbledError) as error:
        raise CommandError(
            f"{drive} is read-only, because the game has it. {_HOLD_B}\n"
            f"Asking the game for it failed: {error}"
        ) from None
    print("The game is handing the drive over...")
    deadline = time.monotonic() + _REMOUNT_SECONDS
    while time.monotonic() < deadline:
        # It may come back under another name, and another board may take this one.
        for place in [drive, *(mounted_boards() if board.uid else ())]:
            if board_at(place) == board and is_writable(place):
                return place
        time.sleep(0.5)
    raise CommandError(f"{drive} did not come back writable. Mount it again, or: {_HOLD_B}")
