"""The badge's flash as CircuitPython drives it, with a power switch.

One 4 KB sector is cached. Flushing it erases the sector, then writes it back page by page. A
block that is still erased is written at once. The stored file starts at any block, between
other files that share its first and last sectors.
"""

import io

from badge.store.records import BLOCK, FILE_BYTES, FILE_NAME

SECTOR, PAGE = 4096, 256
NEIGHBOUR = b"\xa5"


class PowerCut(BaseException):
    pass


class Flash:
    """It serves as the store's drive and as its open file."""

    def __init__(self, stored, offset_blocks):
        self.start = SECTOR + offset_blocks * BLOCK
        self.chip = bytearray(NEIGHBOUR * self.start + stored + NEIGHBOUR * 2 * SECTOR)
        self.steps_left = None  # erases and page writes until the cut
        self.erased = []
        self.read_bytes = 0
        self._cached_at, self._cache = None, None
        self._at = 0

    def neighbours_are_whole(self):
        return set(self.chip[: self.start] + self.chip[self.start + FILE_BYTES :]) == set(NEIGHBOUR)

    def is_writable(self):
        return True

    def size_of(self, name):
        return FILE_BYTES if name == FILE_NAME else None

    def clusters(self):
        return self

    def pieces_of(self, _name):
        return 1

    def open(self, _name, _mode):
        return self

    def seek(self, at):
        self._at = self.start + at

    def read(self, size):
        data = self.chip[self._at : self._at + size]
        self._at += size
        self.read_bytes += size
        return bytes(data)

    def readinto(self, buffer):
        return io.BytesIO(self.read(len(buffer))).readinto(buffer)

    def write(self, block):
        at, sector = self._at, self._at - self._at % SECTOR
        assert len(block) == BLOCK
        assert at % BLOCK == 0
        self._at += BLOCK
        if sector != self._cached_at:
            if self.chip[at : at + BLOCK] == b"\xff" * BLOCK:
                self._program(at, block)
                return BLOCK
            self.sync()
            self._cached_at, self._cache = sector, self.chip[sector : sector + SECTOR]
        self._cache[at - sector : at - sector + BLOCK] = block
        return BLOCK

    def sync(self):
        sector, self._cached_at = self._cached_at, None
        if sector is not None:
            self.erased.append(sector)
            self._step(sector, b"\xff" * SECTOR)
            self._program(sector, self._cache)

    def _program(self, at, data):
        for page in range(0, len(data), PAGE):
            self._step(at + page, data[page : page + PAGE])

    def _step(self, at, data):
        if self.steps_left == 0:
            # The step that the cut interrupts is left part done.
            self.chip[at : at + len(data) : 3] = data[::3]
            self.steps_left = self._cached_at = None
            raise PowerCut
        if self.steps_left:
            self.steps_left -= 1
        self.chip[at : at + len(data)] = data
