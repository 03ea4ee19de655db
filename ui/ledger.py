"""Columns of scores, one for each side."""

from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def ledger_line(label: str, values: "Sequence[object]") -> str:
    """A long label borrows the blanks before the first value."""
    width = 8 if len(values) == 2 else 6
    return spread(label, "".join(spread("", str(value), width) for value in values).lstrip())
