"""The PyBadge, the PyBadge LC and the EdgeBadge, which share one firmware."""

import board
import keypad

from badge.keys import RELEASED

pixel_count = 5  # the LC's single pixel ignores the other four
_SCAN_SECONDS = 0.008


class Buttons:
    def __init__(self, count: int = 8) -> None:
        self._keys = keypad.ShiftRegisterKeys(
            clock=board.BUTTON_CLOCK,
            data=board.BUTTON_OUT,
            latch=board.BUTTON_LATCH,
            key_count=count,
            value_when_pressed=True,
            interval=_SCAN_SECONDS,
        )
        self._event = keypad.Event()

    def next_event(self) -> int | None:
        if not self._keys.events.get_into(self._event):
            return None
        return self._event.key_number + (RELEASED if self._event.released else 0)
