"""The simulated badge, as `ui/hardware.pyi` describes a machine."""

import os
import random
import time
import traceback
from collections import deque
from collections.abc import Iterable

from badge.keys import RELEASED
from badge.serial_link import Link
from badge.store.state import Store
from tools.simulator.screen import Screen

_TICKS = 2**29
LONGEST_PAUSE_MS = 5000  # any longer wait is for the player
THINKING_MS = 1000  # how long a scripted player takes over each press
_NAP_MS = 5


class SwitchedOff(BaseException):
    """Ends the game. It is no `Exception`, so the game's own handler lets it through."""


class Front:
    """Where a simulated badge is seen, heard and pressed. This one has nobody there."""

    def show(self, machine: "Machine") -> None:
        pass

    def events(self) -> list[int]:
        return []

    def tone(self, hertz: int) -> None:
        pass

    def close(self) -> None:
        pass


class Machine:
    """Scripted keys are pressed whenever the game waits for the player, with no time passing.

    After the last, the machine switches off, unless it has a `front`: then it runs in real time.
    """

    def __init__(
        self,
        store: Store,
        keys: Iterable[int] = (),
        seed: int | None = None,
        front: Front | None = None,
    ) -> None:
        self.display = Screen()
        self.store = store
        self.link: Link | None = None
        self.lights = 0
        self.amplified = False
        self.errors: list[Exception] = []
        self._front = front
        self._script = iter(keys)
        self._scripted = True
        self._events: deque[int] = deque()
        self._seed = seed
        self._skipped_ms = 0
        self._live_since = 0.0

    def ticks(self) -> int:
        live_ms = 0 if self._scripted else int((time.monotonic() - self._live_since) * 1000)
        return (self._skipped_ms + live_ms) % _TICKS

    def rest(self, most_ms: int) -> None:
        if self._scripted:
            self._follow_script(most_ms)
            return
        assert self._front
        self._front.show(self)
        self._events.extend(self._front.events())
        if not (self.link and self.link.serve()) and not self._events:
            time.sleep(min(most_ms, _NAP_MS) / 1000)

    def _follow_script(self, most_ms: int) -> None:
        if most_ms <= LONGEST_PAUSE_MS:
            self._skipped_ms += most_ms
            return
        key = next(self._script, None)
        if key is not None:
            self._skipped_ms += THINKING_MS
            self._events.extend((key, key + RELEASED))
        elif self._front:
            self._scripted = False
            self._live_since = time.monotonic()
        else:
            self.display.freeze()
            raise SwitchedOff

    def next_event(self) -> int | None:
        return self._events.popleft() if self._events else None

    def tone(self, hertz: int) -> None:
        if self._front and not self._scripted:
            self._front.tone(hertz)

    def amplify(self, on: bool) -> None:
        self.amplified = on

    def collect(self) -> None:
        """A desktop has heap to spare."""

    def light(self, rgb: int) -> None:
        self.lights = rgb

    def random_seed(self) -> int:
        """With a seed given, the first game has that seed and later ones follow from it."""
        if self._seed is None:
            return int.from_bytes(os.urandom(4), "little")
        seed, self._seed = self._seed, random.Random(self._seed).getrandbits(32)
        return seed

    def usb_connected(self) -> bool:
        return False

    def freshly_copied(self) -> bool:
        return False

    def hand_over_drive(self) -> None:
        """The simulator's folder is always the computer's to write."""

    def report(self, error: Exception) -> None:
        self.errors.append(error)
        traceback.print_exception(error)
