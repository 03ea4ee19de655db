"""Checks tables and the values of options, and words the errors."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def table_error(tables: "Sequence[tuple[int, int]]") -> ValueError:
    """Return the error for a table that the game does not have, listing those that it has."""
    listed = ", ".join(f"{players} on {sides}" for players, sides in tables)
    return ValueError("tables are, as players on sides: " + listed)


def check_option(
    options: "Sequence[tuple[str, Sequence[int], int]]", option: str, value: object
) -> None:
    """Raise ValueError unless the game has this option and the option allows this value."""
    for name, allowed, _ in options:
        if name == option:
            if type(value) is not type(allowed[0]) or not _is_among(value, allowed):
                raise ValueError(f"{option} must be {_in_words(allowed)}")
            return
    raise ValueError(f"unknown option {option}")


def _is_among(value: "Any", allowed: "Sequence[int]") -> bool:
    """Return whether the value is allowed. On the badge, `in` would scan a whole range."""
    return bool(allowed[0] <= value <= allowed[-1] if type(allowed) is range else value in allowed)


def _in_words(allowed: "Sequence[int]") -> str:
    if type(allowed) is range:
        return f"a whole number from {allowed[0]} to {allowed[-1]}"
    return "true or false" if allowed[0] is False else "one of " + ", ".join(map(str, allowed))
