"""The simulator's flash: a folder on this computer."""

import os
import shutil
from pathlib import Path
from typing import IO, Any, BinaryIO

from badge.drive import Drive

_BADGE_FREE_BYTES = 1_500_000  # so that the store's filler is no bigger than on a badge


class FolderDrive(Drive):
    def __init__(self, folder: Path, writable: bool = True) -> None:
        super().__init__(f"{folder}{os.sep}", writable)
        self._files: list[IO[Any]] = []

    def free_bytes(self) -> int:
        return min(_BADGE_FREE_BYTES, shutil.disk_usage(self.folder).free)

    def open(self, name: str, mode: str) -> BinaryIO:
        file: Any = Path(self.folder, name).open(mode, buffering=0)  # noqa: SIM115
        self._files.append(file)
        return file  # type: ignore[no-any-return]

    def sync(self) -> None:
        for file in self._files:
            if not file.closed and file.writable():
                os.fsync(file.fileno())

    def close(self) -> None:
        for file in self._files:
            file.close()
