"""Settings, the game in progress, statistics and the log, safe against a cut at any moment.

The state goes to the next of several slots, so a cut can only spoil the one being written.
The log is kept twice, and only one copy is ever being written.
"""

import struct

from badge import troubles
from badge.records import GAME, KEPT_GAMES, MOST_STATE_BYTES, STATE, log_block, slot_block
from badge.statistics import Statistics
from engine.saving import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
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

    def save(self) -> None:
        if self.is_blocked() or not self.records:
            return
        parts = (self.settings, self.statistics, self.game, self.last_result)
        state = struct.pack(_STATE, self.games, *map(len, parts)) + b"".join(parts)
        if len(state) > MOST_STATE_BYTES:
            self.trouble = troubles.TOO_LONG
        elif self.write(slot_block(self.sequence + 1), STATE, self.sequence + 1, state):
            self.sequence += 1

    def unpack(self, state: bytes) -> None:
        self.games, *lengths = struct.unpack_from(_STATE, state)
        at = len(EMPTY_STATE)
        parts = []
        for length in lengths:
            parts.append(state[at : at + length])
            at += length
        self.settings, self.statistics, self.game, self.last_result = parts

    def log(self, result: bytes, still_playing: bytes = b"") -> None:
        """One state ends the game and holds its result, so it is logged once or not at all."""
        self.game = still_playing
        if self.is_blocked():
            return
        statistics = Statistics(self.statistics)
        statistics.add(Result(result))
        self.statistics = statistics.pack()
        self.games += 1
        self.last_result = result
        self.save()
        if all(
            self.write(log_block(self.games, copy), GAME, self.games, result) for copy in (0, 1)
        ):
            self.last_result = b""

    def logged_numbers(self) -> range:
        return range(max(0, self.games - KEPT_GAMES) + 1, self.games + 1)

    def logged(self, number: int) -> bytes | None:
        """A finished game, or None if both of its copies are damaged."""
        if number == self.games and self.last_result:
            return self.last_result
        return self.read_copy(number, 0) or self.read_copy(number, 1)

    def read_copy(self, number: int, copy: int) -> bytes | None:
        try:
            return (
                self.records.read(log_block(number, copy), GAME, number) if self.records else None
            )
        except OSError:
            return None

    def write(self, block: int, kind: bytes, number: int, contents: bytes) -> bool:
        if self.is_blocked() or not self.records:
            return False
        try:
            self.records.write(block, kind, number, contents)
            self.drive.sync()
        except OSError:
            self.trouble = troubles.BROKEN
        return not self.is_blocked()
