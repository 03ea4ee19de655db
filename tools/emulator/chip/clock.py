"""Virtual time, counted in instruction times, and the timers that run on it."""

from collections.abc import Callable
from typing import NamedTuple

from tools.emulator.chip.cpu import Counter

SECOND = 60_000_000
MILLISECOND = SECOND // 1000
LONGEST_SLICE = 10 * MILLISECOND


class Usage(NamedTuple):
    """The clock's totals at one moment."""

    instructions: int
    busy: int  # instructions plus waiting for the display and the flash
    elapsed: int

    def since(self, start: "Usage") -> "Usage":
        return Usage(*(now - then for now, then in zip(self, start, strict=True)))


class Clock:
    def __init__(self, counter: Counter) -> None:
        self._counter = counter
        self._stalled = 0
        self._slept = 0
        self._timers: dict[str, tuple[int, Callable[[], None]]] = {}

    @property
    def instructions(self) -> int:
        return int(self._counter.executed)

    @property
    def now(self) -> int:
        return self.instructions + self._stalled + self._slept

    def usage(self) -> Usage:
        return Usage(self.instructions, self.instructions + self._stalled, self.now)

    def set_timer(self, name: str, when: int, callback: Callable[[], None] = lambda: None) -> None:
        """Call back once, replacing any timer of the same name."""
        self._timers[name] = (when, callback)
        self._set_deadline()

    def cancel_timer(self, name: str) -> None:
        self._timers.pop(name, None)

    def fire_due_timers(self) -> None:
        now = self.now
        for name in [name for name, (when, _) in self._timers.items() if when <= now]:
            self._timers.pop(name)[1]()
        self._set_deadline()

    def stall(self, duration: int) -> None:
        """Let time pass while the CPU waits for hardware."""
        self._stalled += duration
        self._set_deadline()

    def sleep(self, at_most: int = LONGEST_SLICE) -> None:
        """Let idle time pass, up to the next timer."""
        self._slept += min(at_most, self._until_next_timer())
        self._set_deadline()

    def _until_next_timer(self) -> int:
        now = self.now
        delays = [when - now for when, _ in self._timers.values()]
        return max(0, min([LONGEST_SLICE, *delays]))

    def _set_deadline(self) -> None:
        self._counter.pause_at = self.instructions + self._until_next_timer()
