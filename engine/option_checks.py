"""Why a table or an option's value is refused."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


def table_error(tables: "Sequence[tuple[int, int]]") -> ValueError:
    listed = ", ".join(f"{players} on {sides}" for players, sides in tables)
    return ValueError("tables are, as players on sides: " + listed)


def check_option(
    options: "Sequence[tuple[str, Sequence[int], int]]", option: str, value: object
) -> None:
    for name, allowed, _ in options:
        if name == option:
            if type(value) is not type(allowed[0]) or not _is_among(value, allowed):
                raise ValueError(f"{option} must be {_in_words(allowed)}")
            return
    raise ValueError(f"unknown option {option}")


def _is_among(value: "Any", allowed: "Sequence[int]") -> bool:
    """The badge would walk through a range."""
    return bool(allowed[0] <= value <= allowed[-1] if type(allowed) is range else value in allowed)


def _in_words(allowed: "Sequence[int]") -> str:
    if type(allowed) is range:
        return f"a whole number from {allowed[0]} to {allowed[-1]}"
    return "true or false" if allowed[0] is False else "one of " + ", ".join(map(str, allowed))
