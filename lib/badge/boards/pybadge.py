"""The PyBadge, the PyBadge LC and the EdgeBadge, which share one firmware."""

import board
import keypad

from badge.keys import RELEASED

pixel_count = 5  # the LC's single pixel ignores the other four
_SCAN_SECONDS = 0.004
_BOUNCE_MS = 20  # a press so soon after the same key was let go is only its contacts bouncing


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
        self._let_go = self._let_go_at = -1

    def next_event(self) -> int | None:
        event = self._event
        while self._keys.events.get_into(event):
            if event.released:
                self._let_go, self._let_go_at = event.key_number, event.timestamp
                return event.key_number + RELEASED
            is_soon = 0 <= event.timestamp - self._let_go_at < _BOUNCE_MS
            if event.key_number != self._let_go or not is_soon:
                return event.key_number
        return None
