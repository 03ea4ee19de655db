"""Writes files so that a failure leaves nothing half done, and reads them past the cache."""

import glob
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs
import psutil

from tools import CommandError

_WINDOWS_NO_BUFFERING = 0x2000_0000


def data_folder() -> Path:
    """Return the user's folder for the simulator's stored file and the backups."""
    return platformdirs.user_data_path("canasta", appauthor=False)


def write_durably(path: Path, data: bytes, mode: str = "wb") -> None:
    """Write a file, and wait until the system has sent it to the drive."""
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def remove_unfinished(folder: Path, name: str | None = None) -> None:
    """Delete the temporary files of interrupted `write_atomically` calls, for one name or all."""
    for path in folder.glob(f".{glob.escape(name) if name else '*'}.*.part"):
        writer = path.suffixes[-2][1:]
        if writer.isdecimal() and (int(writer) == os.getpid() or not _is_running(int(writer))):
            path.unlink(missing_ok=True)


def _is_running(pid: int) -> bool:
    return pid < 2**31 and psutil.pid_exists(pid)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step: it keeps its old contents until the new ones are complete."""
    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(data)  # a pipe or a device, which must not be replaced
        return
    target = path.resolve()
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        remove_unfinished(target.parent, target.name)
        write_durably(unfinished, data)
        with suppress(OSError):  # a new file has no mode to keep, and FAT has none to set
            shutil.copymode(target, unfinished)
        unfinished.replace(target)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()


def read_afresh(path: Path) -> bytes:
    """Read a file from the drive itself, as the computer's cache misses the badge's writes."""
    with path.open("rb") as file:
        with suppress(OSError, ValueError):  # an empty file, or a pipe, has nothing cached
            _drop_cache(file)
        return file.read()


def _drop_cache(file: BinaryIO) -> None:
    """Make the operating system forget what it has cached of an open file."""
    if sys.platform == "win32":
        import _winapi

        share_all, flags = 7, _WINDOWS_NO_BUFFERING
        opening = (_winapi.GENERIC_READ, share_all, 0, _winapi.OPEN_EXISTING, flags, 0)
        _winapi.CloseHandle(_winapi.CreateFile(file.name, *opening))
    elif sys.platform == "darwin":
        import ctypes

        import numpy

        pages, invalidate = numpy.memmap(file.name, mode="r"), 2
        start, size = ctypes.c_void_p(pages.ctypes.data), ctypes.c_size_t(pages.size)
        ctypes.CDLL(None).msync(start, size, invalidate)
    else:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
