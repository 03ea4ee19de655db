"""Finding the drive, and saying why not."""

import os
import platform
import re
from pathlib import Path

import psutil
from serial.tools.list_ports import comports

from tools import CommandError
from tools.drive.boot_out import Board, board_at, known_board_at

_LABELS = Path("/dev/disk/by-label")
_CHROME_OS = Path("/mnt/chromeos")
_ADAFRUIT = 0x239A
_RUNNING = 0x8000  # in a USB product number; the bootloader's lacks it


def find_drive() -> Path:
    boards = mounted_boards()
    badges = {drive: board for drive, board in boards.items() if board.has_adapter} or boards
    if len(badges) > 1:
        lines = (f"\n  {at}  ({b.name}, UID {b.uid or 'unknown'})" for at, b in badges.items())
        raise CommandError("name one of these drives:" + "".join(lines))
    if badges:
        return next(iter(badges))
    for mount in _mounts():
        if "CIRCUITPY" in mount.name or os.path.isfile(mount / "INFO_UF2.TXT"):
            known_board_at(mount)  # says what it is in place of a badge
    raise CommandError(_why_none())


def mounted_boards() -> dict[Path, Board]:
    return {mount: board for mount in _mounts() if (board := board_at(mount))}


def _mounts() -> list[Path]:
    """Windows mounts by letter, not by label, so any FAT volume counts; so does a WSL share."""
    mounts = {
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if "CIRCUITPY" in partition.mountpoint
        or re.search("fat|msdos|drvfs|9p", partition.fstype.lower())
    }
    return sorted(mounts | set(_CHROME_OS.glob("removable/*")))


def _why_none() -> str:
    if "microsoft" in platform.release().lower():
        return (
            "WSL does not see USB drives by itself. Run this in Windows, or mount the drive's "
            "letter: sudo mkdir -p /mnt/e && sudo mount -t drvfs E: /mnt/e"
        )
    if _CHROME_OS.is_dir():
        return (
            "ChromeOS keeps drives from Linux. In Files, right-click CIRCUITPY and choose "
            "Share with Linux."
        )
    labels = sorted(_LABELS.glob("CIRCUITPY*"))
    if labels:
        return (
            "CIRCUITPY is connected but not mounted. Open it in your file manager, or run: "
            f"udisksctl mount -b {labels[0]}"
        )
    products = [port.pid or 0 for port in comports() if port.vid == _ADAFRUIT]
    if any(product & _RUNNING for product in products):
        return (
            "a board is connected, but its drive is not mounted or has no boot_out.txt. Press "
            "reset, and open CIRCUITPY in your file manager."
        )
    if products:
        return (
            "the badge is in its bootloader. Press reset once; if it stays there, install "
            "CircuitPython from circuitpython.org."
        )
    return (
        "no CIRCUITPY drive found. Switch the badge on and connect it with a USB data cable, "
        "or name the drive."
    )
