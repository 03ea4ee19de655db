"""Columns of scores, one for each side."""

from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def ledger_line(label: str, values: "Sequence[object]") -> str:
    """A long label borrows the blanks before the first value."""
    width = 8 if len(values) == 2 else 6
    return spread(label, "".join(spread("", str(value), width) for value in values).lstrip())


def times(count: int, points: int) -> str:
    """Such as `2x500`."""
    return f"{count}x{points // count}" if count else ""


def item_rows(columns: "list[list[tuple[str, object]]]") -> list[tuple[str, list[str]]]:
    """From each side's items, a row for those that any side has."""
    return [
        (row[0][0], [str(cell or "-") for _, cell in row])
        for row in zip(*columns)
        if any(cell for _, cell in row)
    ]
