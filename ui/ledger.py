"""Columns of scores, one for each side."""

from ui.sprites import EMBLEMS
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def ledger_line(label: str, values: "Sequence[object]") -> str:
    width = 7 if len(values) == 2 else 6
    return spread(label, "".join(spread("", str(value), width) for value in values))


def ledger_heading(label: str, sides: int) -> str:
    return ledger_line(label, list(EMBLEMS[:sides]))
