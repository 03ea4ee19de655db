"""Lifetime figures for side 0, which outlive the games in the log."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.unpacking import Result

_LAYOUT = "<12I3i"
_LEVELS = 4


class Statistics:
    """`played` and `won` are by the level of the strongest opponent."""

    def __init__(self, stored: bytes) -> None:
        fields = struct.unpack(_LAYOUT, stored or bytes(struct.calcsize(_LAYOUT)))
        self.played = list(fields[:_LEVELS])
        self.won = list(fields[_LEVELS : 2 * _LEVELS])
        self.hands, self.seconds, self.streak, self.best_streak = fields[2 * _LEVELS : -3]
        self.best_total, self.best_hand, self.best_margin = fields[-3:]

    def add(self, result: "Result") -> None:
        level, totals = result.level, result.totals
        self.played[level] += 1
        self.won[level] += result.winner == 0
        self.hands += result.hands
        self.seconds += result.seconds
        self.streak = 0 if result.winner else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
        self.best_total = max(self.best_total, totals[0])
        self.best_margin = max(self.best_margin, totals[0] - max(totals[1:]))
        for at in range(0, len(result.history), len(totals)):
            self.best_hand = max(self.best_hand, result.history[at])

    def pack(self) -> bytes:
        fields = self.played + self.won + [self.hands, self.seconds, self.streak, self.best_streak]
        fields += [self.best_total, self.best_hand, self.best_margin]
        return struct.pack(_LAYOUT, *fields)
