"""The simulator's flash: a folder on this computer."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, BinaryIO

import filelock

from badge.store.clusters import Clusters
from badge.store.drive import Drive
from tools import CommandError


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and keep other simulators out of it."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is a file: --state needs a folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(folder / "canasta.lock").acquire(timeout=0)
    except filelock.Timeout:
        raise CommandError(
            f"another simulator is using {folder}: close it, or use --state"
        ) from None
    with lock:
        yield


class FolderDrive(Drive, Clusters):
    def __init__(self, folder: Path, writable: bool = True) -> None:
        super().__init__(f"{folder}{os.sep}", writable)
        self._files: list[IO[Any]] = []

    def clusters(self) -> Clusters:
        return self

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.folder).free

    def open(self, name: str, mode: str) -> BinaryIO:
        file: Any = Path(self.folder, name).open(mode, buffering=0)  # noqa: SIM115
        self._files.append(file)
        return file  # type: ignore[no-any-return]

    def reserve(self, name: str, size: int) -> None:
        with self.open(name, "wb") as file:
            file.truncate(size)

    def pieces_of(self, _name: str) -> int:
        """Pieces matter only where files share flash sectors."""
        return 1

    def sync(self) -> None:
        for file in self._files:
            if not file.closed and file.writable():
                os.fsync(file.fileno())

    def close(self) -> None:
        for file in self._files:
            file.close()
