"""A player's lifetime figures, which outlive the games in the log."""

import struct

from engine.game import AIDED
from engine.seating import nearest_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.saves.read import Result

_LAYOUT = "<12I3i"
_LEVELS = 4


class Statistics:
    """A player's totals. `played` and `won` are indexed by the strongest opponent's kind.

    That kind is rounded to person, easy, normal or expert.
    """

    def __init__(self, stored: bytes) -> None:
        fields = struct.unpack(_LAYOUT, stored or bytes(struct.calcsize(_LAYOUT)))
        self.played = list(fields[:_LEVELS])
        self.won = list(fields[_LEVELS : 2 * _LEVELS])
        self.hands, self.seconds, self.streak, self.best_streak = fields[2 * _LEVELS : -3]
        self.best_total, self.best_hand, self.best_margin = fields[-3:]

    def add(self, result: "Result", side: int) -> None:
        """Count a finished game in which the player was on this side."""
        level = nearest_named(result.seating.rival_kind(result.seats, side))
        won, others = result.winner == side and not result.abandoned, list(result.totals)
        total = others.pop(side)
        self.played[level] += 1
        self.won[level] += won
        self.hands += result.hands
        self.seconds += result.seconds
        if not result.marks & AIDED:
            self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.best_total = max(self.best_total, total)
        self.best_margin = max(self.best_margin, total - max(others) if won else 0)
        for at in range(side, len(result.history), len(result.totals)):
            self.best_hand = max(self.best_hand, result.history[at])

    def pack(self) -> bytes:
        fields = self.played + self.won + [self.hands, self.seconds, self.streak, self.best_streak]
        fields += [self.best_total, self.best_hand, self.best_margin]
        return struct.pack(_LAYOUT, *fields)
