"""The log of finished games. It is kept twice, and only one copy is ever being written."""

from badge.store.records import GAME, GUARD, KEPT_GAMES, RING, log_block
from engine.saves.read import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.state import Store

COPIES = (0, 1)


class Log:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def numbers(self) -> range:
        """Return the numbers of the games that are kept, oldest first."""
        return range(max(0, self._store.games - KEPT_GAMES) + 1, self._store.games + 1)

    def result(self, number: int) -> Result | None:
        """Return the game of this number, or None if both copies are damaged."""
        record = self.record(number)
        return Result(record) if record else None

    def add(self, record: bytes) -> None:
        """Log a finished game.

        One save holds both the result and the rest of the state, so the game is logged once or
        never.
        """
        from badge.store.players import Roster  # imported late: an export has no heap for it

        store = self._store
        if store.is_blocked():
            return
        roster = Roster(store)
        roster.count(Result(record))
        store.games += 1
        store.last_result = record
        if roster.save() and all(self._write(store.games, copy, record) for copy in COPIES):
            store.last_result = b""

    def repair(self) -> None:
        """Rewrite the records around the last game that a power cut erased from one copy."""
        last, kept = self._store.games, self.numbers()
        nearby = [last + step - (RING if step > 0 else 0) for step in range(-GUARD, GUARD + 1)]
        missing = [
            [number for number in nearby if number in kept and not self._holds(number, copy)]
            for copy in COPIES
        ]
        # The worse copy first: mending it risks nothing that the other lacks.
        for copy in COPIES if len(missing[0]) >= len(missing[1]) else reversed(COPIES):
            for number in missing[copy]:
                record = self.record(number)
                if record and not self._write(number, copy, record):
                    return
        self._store.last_result = b""

    def read_copy(self, number: int, copy: int) -> bytes | None:
        """Return one copy of a game's record, or None if it is damaged."""
        records = self._store.records
        try:
            return records.read(log_block(number, copy), GAME, number) if records else None
        except OSError:
            return None

    def _holds(self, number: int, copy: int) -> bool:
        """Return whether this copy has the game, and not a deleted file's game of that number."""
        record = self.read_copy(number, copy)
        return record is not None and record == self.record(number)

    def record(self, number: int) -> bytes | None:
        """Return a game's bytes from wherever they survive, or None."""
        if number == self._store.games and self._store.last_result:
            return self._store.last_result
        return self.read_copy(number, 0) or self.read_copy(number, 1)

    def _write(self, number: int, copy: int, record: bytes) -> bool:
        return self._store.write(log_block(number, copy), GAME, number, [record])
