"""The few file operations that the store needs, in one folder."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from badge.store.clusters import Clusters

_SIZE = 6  # in os.stat


class Drive:
    def __init__(self, folder: str, writable: bool) -> None:
        self.folder = folder  # ends with a slash
        self._writable = writable

    def is_writable(self) -> bool:
        return self._writable

    def size_of(self, name: str) -> int | None:
        try:
            return int(os.stat(self.folder + name)[_SIZE])
        except OSError:
            return None

    def open(self, name: str, mode: str) -> "BinaryIO":
        return open(self.folder + name, mode)  # type: ignore[return-value]

    def clusters(self) -> "Clusters":
        from badge.store.clusters import Clusters

        return Clusters(self.folder)

    def sync(self) -> None:
        os.sync()
