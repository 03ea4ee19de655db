"""Parsers for the numbers that command-line arguments take."""

import argparse
from collections.abc import Callable

from engine.rng import SEEDS


def whole_number(lowest: int, highest: int | None = None) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number within these limits."""
    wanted = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = lowest - 1
        if number < lowest or (highest is not None and number > highest):
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number {wanted}")
        return number

    return parse


seed = whole_number(0, SEEDS - 1)
