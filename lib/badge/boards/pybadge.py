"""The adapter for the PyBadge, the PyBadge LC and the EdgeBadge, which share one firmware."""

import board
import keypad

from badge.keys import RELEASED

pixel_count = 5  # the LC's single pixel ignores the other four
_SCAN_SECONDS = 0.004
_QUEUED_EVENTS = 96  # a second of presses that bounce, while the game is busy


class Buttons:
    """The first `count` buttons of the shift register, scanned in the background."""

    def __init__(self, count: int = 8) -> None:
        self._keys = keypad.ShiftRegisterKeys(
            clock=board.BUTTON_CLOCK,
            data=board.BUTTON_OUT,
            latch=board.BUTTON_LATCH,
            key_count=count,
            value_when_pressed=True,
            interval=_SCAN_SECONDS,
            max_events=_QUEUED_EVENTS,
        )
        self._event = keypad.Event()

    def next_event(self) -> int | None:
        """Return the oldest unread press or release, or None, and note when it happened."""
        event = self._event
        if not self._keys.events.get_into(event):
            return None
        self.event_ticks = event.timestamp
        return event.key_number + (RELEASED if event.released else 0)
