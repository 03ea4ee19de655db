"""Columns of scores, one for each side."""

from ui.sprites import EMBLEMS
from ui.tiles import spread
from ui.words import seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def ledger_line(label: str, values: "Sequence[object]") -> str:
    width = 7 if len(values) == 2 else 6
    return spread(label, "".join(spread("", str(value), width) for value in values))


def ledger_heading(label: str, seats: bytes, sides: int) -> str:
    """Each side goes by its emblem and its first seat."""
    return ledger_line(label, [EMBLEMS[side] + short_name(seats, side) for side in range(sides)])


def short_name(seats: bytes, seat: int) -> str:
    return seat_name(seats, seat).replace("Player ", "P")
