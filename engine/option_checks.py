"""Checks tables and the values of options, and words the errors."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.options import Option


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


def count_of(allowed: "Any") -> int:
    """Return how many values an option allows."""
    return 1 + len(allowed[-1]) if type(allowed[-1]) is range else len(allowed)


def value_at(place: int, allowed: "Any") -> int:
    """Return one of an option's values. They are never listed, which would take a large block."""
    value: int = allowed[-1][place - 1] if place and type(allowed[-1]) is range else allowed[place]
    return value


def place_of(value: "Any", allowed: "Any") -> int | None:
    """Return a value's place among those of an option, or None if it is not allowed."""
    if type(allowed[-1]) is range:
        place = -1 if value == allowed[0] else place_of(value, allowed[-1])
        return None if place is None else place + 1
    if type(allowed) is not range:
        return allowed.index(value) if value in allowed else None
    steps, rest = divmod(value - allowed[0], allowed.step)  # on the badge, `in` scans a whole range
    return steps if 0 <= steps < len(allowed) and not rest else None


def _in_words(allowed: "Any") -> str:
    if type(allowed[-1]) is range:
        return f"{allowed[0]}, or {_in_words(allowed[-1])}"
    if type(allowed) is range:
        steps = f", in steps of {allowed.step}" if allowed.step > 1 else ""
        return f"a whole number from {allowed[0]} to {allowed[-1]}{steps}"
    return "true or false" if allowed[0] is False else "one of " + ", ".join(map(str, allowed))
