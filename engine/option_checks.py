"""Checks tables and the values of options, and words the errors."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.options import Allowed, Option


def table_error(tables: "Sequence[tuple[int, int]]") -> ValueError:
    """Return the error for a table that the game does not have, listing those that it has."""
    listed = ", ".join(f"{players} on {sides}" for players, sides in tables)
    return ValueError("tables are, as players on sides: " + listed)


def check_option(options: "Sequence[Option]", option: str, value: object) -> None:
    """Raise ValueError unless the game has this option and the option allows this value."""
    for name, allowed, _ in options:
        if name == option:
            if type(value) is not type(allowed[0]) or place_of(value, allowed) is None:
                raise ValueError(f"{option} must be {_in_words(allowed)}")
            return
    raise ValueError(f"unknown option {option}")


def choices(allowed: "Allowed") -> "Sequence[int]":
    """Return every value that an option allows, in order."""
    values: Any = allowed
    if type(values[-1]) is range:
        values = [values[0]] + list(values[-1])
    listed: Sequence[int] = values
    return listed


def place_of(value: "Any", allowed: "Allowed") -> int | None:
    """Return a value's place among an option's choices, or None if it is not allowed."""
    values = choices(allowed)
    if not isinstance(values, range):
        return values.index(value) if value in values else None
    place, rest = divmod(value - values[0], values.step)  # on the badge, `in` scans a whole range
    return place if 0 <= place < len(values) and not rest else None


def _in_words(allowed: "Any") -> str:
    if type(allowed[-1]) is range:
        return f"{allowed[0]}, or {_in_words(allowed[-1])}"
    if type(allowed) is range:
        steps = f", in steps of {allowed.step}" if allowed.step > 1 else ""
        return f"a whole number from {allowed[0]} to {allowed[-1]}{steps}"
    return "true or false" if allowed[0] is False else "one of " + ", ".join(map(str, allowed))
