"""The stored state: settings, the game in progress and statistics.

Each save goes to the next of several slots, so a power cut can only spoil the one being written.
"""

import struct

from badge.store import troubles
from badge.store.records import MOST_STATE_BYTES, SLOTS, STATE, slot_block
from engine.saves.fields import field_head, pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from badge.store.drive import Drive
    from badge.store.records import Records

GAMES, SETTINGS, STATISTICS, GAME_IN_PROGRESS, LAST_RESULT, ANNEXES = range(1, 7)  # tags
FAULTS, ROSTER = 0, 1  # the annexes of kept faults, and of the players
PAUSED = 6  # plus a game's number: the annex of its game in progress, while another is played
EMPTY_STATE = b"\1\4\0\0\0\0\0"  # no games logged


class Store:
    """The stored state. Set `settings` or `game`, then `save`. A failure sets `trouble`."""

    def __init__(self, drive: "Drive") -> None:
        self.drive = drive
        self.records: Records | None = None
        self.trouble: str | None = None
        self.sequence = 0  # the number of the newest state
        self.slot = 0  # the slot of the newest state
        self.games = 0  # how many were ever logged, which is also the last one's number
        self.settings = b""
        self.statistics = b""
        self._game = b""
        self._moves: tuple[bytes | bytearray, int] = b"", 0  # the end of the game in progress
        self.last_result = b""  # held in the state until both copies of the log have it
        self.annexes = b""  # a tag and a slot for each; see annexes.py
        self.unsaved_roster = b""  # players' records that have changed and are not yet written
        self.unknown_fields: list[tuple[int, bytes]] = []  # written by a later release, and kept

    @property
    def game(self) -> bytes:
        if self._moves[1]:
            self.game = self._game + self.game_pieces()[1]
        return self._game

    @game.setter
    def game(self, packed: bytes) -> None:
        self.hold_game(packed, b"")

    def hold_game(self, head: bytes, moves: "bytes | bytearray") -> None:
        """Set the game in progress without copying its moves, which may not fit the heap.

        `moves` may grow afterwards. Call this again as soon as it shrinks.
        """
        self._game, self._moves = head, (moves, len(moves))

    def game_pieces(self) -> "list[Any]":
        """Return the game in progress in two parts, without copying its moves."""
        return [self._game, memoryview(self._moves[0])[: self._moves[1]]]

    def is_blocked(self) -> bool:
        """Return whether a trouble forbids all writing."""
        return self.trouble in troubles.BLOCKING

    def save(self, slot: int | None = None) -> bool:
        """Write the state to the next free slot, or to `slot`. Return whether that succeeded."""
        if self.is_blocked():
            return False
        fields = [
            (GAMES, struct.pack("<I", self.games)),
            (SETTINGS, self.settings),
            (STATISTICS, self.statistics),
        ]
        state, size = pieces(fields), sum(map(len, self.game_pieces()))
        if size:
            state += [field_head(GAME_IN_PROGRESS, size)] + self.game_pieces()
        state += pieces(
            [(LAST_RESULT, self.last_result), (ANNEXES, self.annexes)] + self.unknown_fields
        )
        slot = self.next_slot() if slot is None else slot
        if sum(map(len, state)) > MOST_STATE_BYTES:
            self.trouble = troubles.TOO_LONG
        elif self.write(slot_block(slot), STATE, self.sequence + 1, state):
            self.sequence, self.slot = self.sequence + 1, slot
            return True
        return False

    def paused_games(self) -> list[int]:
        """Return the numbers of the games that have a save in an annex."""
        tags = [self.annexes[at] for at in range(0, len(self.annexes), 2)]
        return [tag - PAUSED for tag in tags if tag >= PAUSED]

    def next_slot(self, after: int | None = None) -> int:
        """Return the first slot without an annex after the newest state's, or after `after`."""
        slot = ((self.slot if after is None else after) + 1) % SLOTS
        held = [self.annexes[at] for at in range(1, len(self.annexes), 2)]
        return self.next_slot(slot) if slot in held else slot

    def write(
        self, block: int, kind: bytes, number: int, parts: "Sequence[bytes | bytearray]"
    ) -> bool:
        """Write a record and make it durable. Return whether that succeeded."""
        if self.is_blocked() or not self.records:
            return False
        try:
            self.records.write(block, kind, number, parts)
            self.drive.sync()
        except OSError:
            self.trouble = troubles.BROKEN
        return not self.is_blocked()
