"""Finds the badge's drive among this computer's mounts, or says why there is none."""

import os
import platform
import re
from pathlib import Path

import psutil

from tools import CommandError
from tools.drive.boot_out import Board, board_at, known_board_at
from tools.drive.firmware import BOOTLOADER_INFO, adafruit_products, describe_usb_firmware

_LABELS = Path("/dev/disk/by-label")
_CHROME_OS = Path("/mnt/chromeos")


def find_drive() -> Path:
    """Return the one connected badge's drive. Raises CommandError for none, or for several."""
    boards = mounted_boards()
    badges = {drive: board for drive, board in boards.items() if board.has_adapter}
    if not badges:
        for mount in _mounts():
            is_candidate = "CIRCUITPY" in mount.name or os.path.isfile(mount / BOOTLOADER_INFO)
            if is_candidate and mount not in boards:
                known_board_at(mount)  # raises, saying what the drive is
        if reason := describe_usb_firmware():
            raise CommandError(reason)
        badges = boards
    if len(badges) > 1:
        lines = (f"\n  {at}  ({b.name}, UID {b.uid or 'unknown'})" for at, b in badges.items())
        raise CommandError("name one of these drives:" + "".join(lines))
    if badges:
        return next(iter(badges))
    raise CommandError(_why_no_drive())


def mounted_boards() -> dict[Path, Board]:
    """Return each mounted CircuitPython drive with its board."""
    return {mount: board for mount in _mounts() if (board := board_at(mount))}


def _mounts() -> list[Path]:
    """Return the mounts that could be a badge's drive.

    Windows mounts by letter, not by label, so any FAT volume counts; so does a WSL share.
    """
    mounts = {
        Path(partition.mountpoint)
        for partition in psutil.disk_partitions(all=True)
        if "CIRCUITPY" in partition.mountpoint
        or re.search("fat|msdos|drvfs|9p", partition.fstype.lower())
    }
    return sorted(mounts | set(_CHROME_OS.glob("removable/*")))


def _why_no_drive() -> str:
    """Return the likeliest reason that no drive is mounted, with its remedy."""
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
    if adafruit_products():
        return (
            "a board is connected, but its drive is not mounted or has no boot_out.txt. Press "
            "reset, and open CIRCUITPY in your file manager."
        )
    return (
        "no CIRCUITPY drive found. Switch the badge on and connect it with a USB data cable, "
        "or name the drive."
    )
