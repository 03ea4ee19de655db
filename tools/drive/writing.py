"""Checks a drive's free space, creates the stored file on it, and reads back what was written."""

import math
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from badge.store.create_file import BLANK_NAME, FILLER_NAME
from badge.store.records import FILE_BYTES, FILE_NAME
from tools import CommandError
from tools.files import read_afresh, write_durably

CLUSTER = 1024
_APPLE_DOUBLE = 4 * CLUSTER  # the `._` file that macOS may put beside each file and folder
_LARGEST_FILLER = 1024 * CLUSTER


def room_for(sizes: Iterable[int]) -> int:
    """Return the bytes that files of these sizes take on the drive, in whole clusters."""
    return sum(math.ceil(size / CLUSTER) * CLUSTER for size in sizes)


def check_room(drive: Path, needed: int, new_names: int) -> None:
    """Raise CommandError unless the drive has `needed` bytes free.

    On a Mac, each of the `new_names` files and folders also needs room for its `._` file.
    """
    needed += new_names * _APPLE_DOUBLE if sys.platform == "darwin" else 0
    free = shutil.disk_usage(drive).free
    if free < needed:
        raise CommandError(
            f"not enough free space: the game and its scores need {needed // 1024} KB more, and "
            f"{drive} has {free // 1024} KB. Delete some files and empty the trash. If the drive "
            "looks empty, repair it with your computer's disk check."
        )


def create_stored_file(drive: Path, data: bytes) -> None:
    """Write a new stored file in the middle of the free space, where it can lie in one piece.

    It takes the name of any old one only when it is complete.
    """
    path, unfinished, filler = drive / FILE_NAME, drive / BLANK_NAME, drive / FILLER_NAME
    unfinished.unlink(missing_ok=True)
    filler.unlink(missing_ok=True)
    if shutil.disk_usage(drive).free < room_for([FILE_BYTES]):
        path.unlink(missing_ok=True)  # a last resort: it leaves the backup as the only copy
    spare = shutil.disk_usage(drive).free - FILE_BYTES
    try:
        # Whichever way the system hands out clusters, this takes the gaps between other files.
        write_durably(filler, b"\xff" * min(spare // 2, _LARGEST_FILLER))
        with unfinished.open("wb") as file:
            file.truncate(FILE_BYTES)  # one request for the space can be met in one piece
        write_durably(unfinished, data, "r+b")
    finally:
        filler.unlink(missing_ok=True)
    unfinished.replace(path)


def verify(drive: Path, files: Mapping[str, bytes]) -> None:
    """Read these files back from the drive, and raise CommandError if one differs."""
    if hasattr(os, "sync"):
        os.sync()
    for name, data in files.items():
        if read_afresh(drive / name) != data:
            raise CommandError(f"{name} did not arrive whole. Check the cable and run this again.")
