"""Measures the drive's free space and how fragmented a file is. Only start-up needs this."""

import gc
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FRAGMENT_BYTES, _FREE_FRAGMENTS = 1, 4  # in os.statvfs
_ONE_PIECE = "boot_out.txt"  # always there, and shorter than a cluster
_MAP_BYTES_A_PIECE = 16


class Clusters:
    def __init__(self, folder: str) -> None:
        self.folder = folder  # ends with a slash

    def free_bytes(self) -> int:
        status = os.statvfs(self.folder)
        return status[_FRAGMENT_BYTES] * status[_FREE_FRAGMENTS]

    def reserve(self, name: str, size: int) -> None:
        """Make a file of this size. It is quick, because the contents are not written."""
        with open(self.folder + name, "wb") as file:
            file.seek(size)

    def pieces_of(self, name: str) -> int:
        """Return how many fragments the file has on the drive.

        The firmware hides the FAT, but opening a file for reading maps its fragments in the heap.
        """
        more = self._heap_to_open(name) - self._heap_to_open(_ONE_PIECE)
        return 1 + max(0, more) // _MAP_BYTES_A_PIECE

    def _heap_to_open(self, name: str) -> int:
        heap: Any = gc
        path = self.folder + name
        heap.collect()
        before = heap.mem_alloc()
        with open(path, "rb"):
            return int(heap.mem_alloc() - before)

    def remove(self, name: str) -> None:
        os.remove(self.folder + name)

    def rename(self, old: str, new: str) -> None:
        os.rename(self.folder + old, self.folder + new)
