"""The computer's copy of the file system: read over USB, edited with mtools, written back."""

import io
import struct
from collections.abc import Iterable
from pathlib import Path

from tools.emulator.computer.disk import Disk
from tools.emulator.drive import BLOCK, BOOT_RECORD, DIRECTORY_ENTRY_BYTES, mtools, pieces_of
from tools.emulator.outcome import Failed
from tools.emulator.tasks import Task

PARTITION = struct.Struct("<454xII")  # the first one's start and size, in the MBR
CLUSTER_BLOCKS_AT, FIRST_CLUSTER = 13, 2
# Stands for free blocks, which are not read. Whatever is written over it shows as a change.
UNREAD = b"not read" * (BLOCK // 8)


class Volume:
    def __init__(self, disk: Disk, image: Path) -> None:
        self._disk = disk
        self._image = image
        self._start = self._first_data_block = 0

    def load(self) -> Task[None]:
        self._start, size = PARTITION.unpack_from((yield from self._disk.read(0, 1)))
        boot = yield from self._disk.read(self._start, 1)
        block, reserved, fats, root_entries, fat_blocks = BOOT_RECORD.unpack_from(boot)
        if block != BLOCK:
            raise Failed("the drive has no file system")
        root_blocks = root_entries * DIRECTORY_ENTRY_BYTES // BLOCK
        data = self._first_data_block = reserved + fats * fat_blocks + root_blocks
        image = bytearray(UNREAD * size)
        image[: data * BLOCK] = yield from self._disk.read(self._start, data)
        fat, cluster = image[reserved * BLOCK : data * BLOCK], boot[CLUSTER_BLOCKS_AT]
        used = (n for n in range(data, size) if is_taken(fat, (n - data) // cluster))
        for first, end in runs(used):
            blocks = yield from self._disk.read(self._start + first, end - first)
            image[first * BLOCK : end * BLOCK] = blocks
        self._image.write_bytes(image)

    def extract(self, folder: Path) -> None:
        mtools("mcopy", self._image, "-s", "-n", "::/", str(folder))

    def change(self, program: str, *arguments: str) -> Task[None]:
        """Run one mtools program, and send what it changed."""
        old = self._image.read_bytes()
        mtools(program, self._image, *arguments)
        yield from self._send_changes(old)

    def overwrite(self, name: str, data: bytes) -> Task[None]:
        """Put new contents of the same length in the clusters that a file has."""
        old = self._image.read_bytes()
        size, source = old[CLUSTER_BLOCKS_AT] * BLOCK, io.BytesIO(data)
        with self._image.open("r+b") as image:
            for piece in pieces_of(self._image, name):
                image.seek(self._first_data_block * BLOCK + (piece.start - FIRST_CLUSTER) * size)
                image.write(source.read(len(piece) * size))
        yield from self._send_changes(old)

    def _send_changes(self, old: bytes) -> Task[None]:
        """The FAT and the root go last."""
        new = self._image.read_bytes()
        changed = [
            at // BLOCK
            for at in range(0, len(new), BLOCK)
            if old[at : at + BLOCK] != new[at : at + BLOCK]
        ]
        for first, end in sorted(runs(changed), key=lambda run: run[0] < self._first_data_block):
            yield from self._disk.write(self._start + first, new[first * BLOCK : end * BLOCK])


def is_taken(fat: bytearray, index: int) -> bool:
    """The drive is small enough to be FAT12."""
    at, shift = divmod((FIRST_CLUSTER + index) * 12, 8)
    return bool(int.from_bytes(fat[at : at + 2], "little") >> shift & 0xFFF)


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """Rising numbers as half-open ranges."""
    found: list[tuple[int, int]] = []
    for number in numbers:
        first = found.pop()[0] if found and found[-1][1] == number else number
        found.append((first, number + 1))
    return found
