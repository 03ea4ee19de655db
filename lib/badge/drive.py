"""The few file operations that the store needs, in one folder."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_SIZE = 6  # in os.stat
_FRAGMENT_BYTES, _FREE_FRAGMENTS = 1, 4  # in os.statvfs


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

    def free_bytes(self) -> int:
        status = os.statvfs(self.folder)
        return status[_FRAGMENT_BYTES] * status[_FREE_FRAGMENTS]

    def open(self, name: str, mode: str) -> "BinaryIO":
        return open(self.folder + name, mode)  # type: ignore[return-value]

    def reserve(self, name: str, size: int) -> None:
        """Make a file of this size without writing its contents, which takes no time."""
        with self.open(name, "wb") as file:
            if size:
                file.seek(size - 1)
                file.write(b"\0")

    def remove(self, name: str) -> None:
        os.remove(self.folder + name)

    def rename(self, old: str, new: str) -> None:
        os.rename(self.folder + old, self.folder + new)

    def sync(self) -> None:
        os.sync()
