"""Columns of scores, one for each side."""

from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def ledger_line(label: str, values: "Sequence[object]") -> str:
    """Return a label and a column for each value. A long label borrows the first one's blanks."""
    width = 8 if len(values) == 2 else 6
    return spread(label, "".join(spread("", str(value), width) for value in values).lstrip())


def times(count: int, points: int) -> str:
    """Return equal bonuses as a product, such as `2x500`."""
    return f"{count}x{points // count}" if count else ""


def item_rows(columns: "list[list[tuple[str, object]]]") -> list[tuple[str, list[str]]]:
    """Return a row for each item of the score that any side has."""
    return [
        (row[0][0], [str(cell or "-") for _, cell in row])
        for row in zip(*columns)
        if any(cell for _, cell in row)
    ]
