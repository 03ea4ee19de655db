"""Counts of cards as words."""

from engine.cards import HOLDABLE
from ui.words import short_card


def listed(counts: bytearray) -> str:
    """Such as `4 9x3 K ★`."""
    words = [
        short_card(card) + (f"x{counts[card]}" if counts[card] > 1 else "")
        for card in HOLDABLE
        if counts[card]
    ]
    return " ".join(words) or "none"
