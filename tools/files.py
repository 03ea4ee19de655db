"""Writing files so that a failure leaves nothing half done."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from tools import CommandError


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def remove_unfinished(path: Path) -> None:
    """What `write_atomically` leaves when the drive is pulled from under it."""
    for unfinished in path.parent.glob(f".{path.name}.*.part"):
        unfinished.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    """`path` keeps its old contents until the new ones are complete."""
    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(data)  # a pipe or a device, which must not be replaced
        return
    target = path.resolve()
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        write_durably(unfinished, data)
        with suppress(OSError):  # a new file has no mode to keep, and FAT has none to set
            shutil.copymode(target, unfinished)
        unfinished.replace(target)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()
