"""The stored state: settings, the game in progress and statistics.

Each save goes to the next of several slots, so a power cut can only spoil the one being written.
"""

import struct

from badge import troubles
from badge.records import MOST_STATE_BYTES, STATE, slot_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from badge.drive import Drive
    from badge.records import Records

_STATE = "<I4H"  # games logged; the lengths of settings, statistics, game and last result
EMPTY_STATE = bytes(struct.calcsize(_STATE))


class Store:
    """Set `settings` or `game`, then `save`. Failures never raise: they set `trouble`."""

    def __init__(self, drive: "Drive") -> None:
        self.drive = drive
        self.records: Records | None = None
        self.trouble: str | None = None
        self.sequence = 0  # of the newest state
        self.games = 0  # ever logged, and so the number of the last
        self.settings = b""
        self.statistics = b""
        self.game = b""
        self.last_result = b""  # held in the state until both copies of the log have it

    def is_blocked(self) -> bool:
        return self.trouble in troubles.BLOCKING

    def save(self) -> bool:
        if self.is_blocked():
            return False
        parts = (self.settings, self.statistics, self.game, self.last_result)
        state = (struct.pack(_STATE, self.games, *map(len, parts)),) + parts
        if sum(map(len, state)) > MOST_STATE_BYTES:
            self.trouble = troubles.TOO_LONG
        elif self.write(slot_block(self.sequence + 1), STATE, self.sequence + 1, state):
            self.sequence += 1
            return True
        return False

    def unpack(self, state: bytes) -> None:
        self.games, *lengths = struct.unpack_from(_STATE, state)
        at = len(EMPTY_STATE)
        parts = []
        for length in lengths:
            parts.append(state[at : at + length])
            at += length
        self.settings, self.statistics, self.game, self.last_result = parts

    def write(self, block: int, kind: bytes, number: int, parts: "Sequence[bytes]") -> bool:
        if self.is_blocked() or not self.records:
            return False
        try:
            self.records.write(block, kind, number, parts)
            self.drive.sync()
        except OSError:
            self.trouble = troubles.BROKEN
        return not self.is_blocked()
