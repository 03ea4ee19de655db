"""Waiting for buttons. Every wait in the game ends up here, so this is where time passes."""

import displayio

from badge.keys import RELEASED, RIGHT, A
from ui.colors import GOLD, INK
from ui.tiles import Text, ink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ui.hardware import Hardware
    from ui.settings import Settings

NO_KEY = -1
_TICKS = (1 << 29) - 1
_REPEAT_AFTER_MS = 400
_REPEAT_EVERY_MS = 100
_DIM_AFTER_MS = 45_000
_DARK_AFTER_MS = 120_000
_DOUBLE_PRESS_MS = 350
_HURRIED_MS = 800  # presses of A closer than this are meant to skip, not to play
_ATTEND_EVERY_MS = 20
_BRIGHTNESS = (0.15, 0.3, 0.5, 0.75, 1.0)
_DIMMED = 0.06


class Controls:
    """The buttons, the screen and the clock, as every page and the table use them."""

    def __init__(self, hardware: "Hardware", settings: "Settings") -> None:
        self.hardware = hardware
        self.held: int | None = None  # the last key pressed, until it is let go
        self.unread: int | None = None  # a press that was put back
        self.glow = 0  # the colour of the lights while the player is here
        self.settings = settings
        self.hurried = False  # whether the last press came close behind an A
        self._repeat_from = 0
        self._repeat_after = _REPEAT_AFTER_MS
        self._last_was_a = False
        self._counted_to = self._attended = hardware.ticks()
        self._is_unanswered = False  # whether nothing has been drawn since the last press
        self._busy = displayio.Group()
        Text(self._busy, 142, 119, ink(INK, GOLD), 3).show("...")
        self._busy_on: Any = None  # the group that shows the dots

    def since(self, ticks: int) -> int:
        return (self.hardware.ticks() - ticks) & _TICKS

    def take_seconds(self) -> int:
        """Return the whole seconds since the last call, less any spent with the screen dimmed."""
        seconds = self.since(self._counted_to) // 1000
        self._counted_to = (self._counted_to + seconds * 1000) & _TICKS
        return seconds

    def wake(self) -> None:
        """Set the brightness, the lights and the amplifier as the settings have them."""
        self.hardware.display.brightness = _BRIGHTNESS[self.settings.brightness]
        self.hardware.light(self.glow if self.settings.lights else 0)
        self.hardware.amplify(bool(self.settings.sound))

    def put_up(self, group: displayio.Group) -> None:
        """Put a page, the title or the table on the screen, which answers the last press."""
        self._is_unanswered = False
        if self.hardware.display.root_group is not group:
            self.hardware.display.root_group = group

    def draw(self) -> None:
        """Draw what has changed, which answers the last press."""
        self._is_unanswered = False
        self.remove_dots()
        self.hardware.display.refresh()

    def remove_dots(self) -> None:
        if self._busy_on is not None:
            self._busy_on.remove(self._busy)
            self._busy_on = None

    def acknowledge(self) -> None:
        """Draw before slow work. A press that has no answer yet gets three dots in the corner."""
        if self._is_unanswered and self._busy_on is None:
            self._busy_on = self.hardware.display.root_group
            self._busy_on.append(self._busy)
        self.hardware.display.refresh()

    def attend(self) -> None:
        """During slow work, serve the serial port, and acknowledge any press and keep it."""
        if self.since(self._attended) >= _ATTEND_EVERY_MS:
            self._attended = self.hardware.ticks()
            if self.unread is None:
                self.unread = self.press_within(0)
            else:
                self.hardware.rest(0)
            self.acknowledge()

    def draw_and_collect(self) -> None:
        """Draw, then collect garbage while the player is looking.

        Left until the heap is full, a collection would delay some press, and whatever outlived it
        would be strewn over the whole heap.
        """
        self.draw()
        self.hardware.collect()

    def press(self, unless: "Callable[[], bool] | None" = None) -> int:
        """Draw what changed and wait for a press; or return NO_KEY as soon as `unless` holds."""
        self.draw_and_collect()
        while True:
            key = self.press_within(_DIM_AFTER_MS, unless)
            if key is not None:
                return key
            self._doze()

    def deliberate_press(self, since: int, after_bots: bool = False) -> int:
        """Wait for a press, ignoring an A so soon after the ticks `since` that it may be a slip.

        With `after_bots`, also ignore the rest of a run of A's that was hurrying the bots along.
        """
        while True:
            key = self.press()
            is_slip = self.since(since) < _DOUBLE_PRESS_MS or (after_bots and self.hurried)
            if key != A or not is_slip:
                return key

    def wait_for(self, keys: tuple[int, ...] = (A,), after_bots: bool = False) -> int:
        """Wait for a deliberate press of one of these keys, and return it."""
        shown = self.hardware.ticks()
        while True:
            key = self.deliberate_press(shown, after_bots)
            if key in keys:
                return key

    def press_within(self, ms: int, unless: "Callable[[], bool] | None" = None) -> int | None:
        """Draw what changed and wait for a press, or for `ms` to pass. The D-pad repeats.

        With `ms` 0, it only looks at the buttons and serves the serial port.
        """
        hardware = self.hardware
        start = hardware.ticks()
        if ms:
            self.draw()
        if self.unread is not None:
            key, self.unread = self.unread, None
            return key
        while True:
            event = hardware.next_event()
            if event is None:
                if unless and unless():
                    return NO_KEY
                left = ms - self.since(start)
                if self.held is not None and self.held >= RIGHT:
                    to_repeat = self._repeat_after - self.since(self._repeat_from)
                    if to_repeat <= 0:
                        return self._pressed(self.held, _REPEAT_EVERY_MS)
                    hardware.rest(max(0, min(left, to_repeat)))
                else:
                    hardware.rest(max(0, left))
                if left <= 0:
                    return None
            elif event < RELEASED:
                return self._pressed(event, _REPEAT_AFTER_MS)
            elif event - RELEASED == self.held:
                self.held = None

    def _pressed(self, key: int, repeat_after: int) -> int:
        self.hurried = self._last_was_a and self.since(self._repeat_from) < _HURRIED_MS
        self.held, self._last_was_a = key, key == A
        self._repeat_from = self.hardware.ticks()
        self._repeat_after, self._is_unanswered = repeat_after, True
        return key

    def _doze(self) -> None:
        """Dim, then go dark. The press that wakes the screen does nothing else."""
        hardware = self.hardware
        uncounted = self.since(self._counted_to)
        hardware.display.brightness = _DIMMED
        hardware.light(0)
        while self.press_within(_DARK_AFTER_MS - _DIM_AFTER_MS) is None:
            hardware.display.brightness = 0
            hardware.amplify(False)
        self.held = None
        self._counted_to = (hardware.ticks() - uncounted) & _TICKS
        self.wake()
