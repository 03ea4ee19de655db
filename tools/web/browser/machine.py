"""The page as a machine for the game, as `ui/hardware.pyi` describes one."""

import io
import os
import random
import sys
import time
import traceback
from collections import deque
from typing import Any, BinaryIO

from badge.keys import NAMES, RELEASED
from badge.store.clusters import Clusters
from badge.store.drive import Drive
from badge.store.records import FILE_NAME
from badge.store.state import Store
from tools.stored import blank_file
from tools.web.browser import bitmaptools, displayio
from tools.web.browser.page import Page
from tools.web.browser.painting import paint, sprites_in

_TICKS = 2**29
_LONGEST_DEAF_MS = 50  # so that a press can stop long work that never rests


class PageDrive(Drive, Clusters):
    """A drive that holds only the stored file, in memory, and gives the page each save."""

    def __init__(self, page: Page, file: bytes) -> None:
        super().__init__("", writable=True)
        self._page = page
        self._file = io.BytesIO(file)
        self._size = len(file)

    def size_of(self, name: str) -> int | None:
        return self._size if name == FILE_NAME else None

    def open(self, _name: str, _mode: str) -> BinaryIO:
        return self._file

    def clusters(self) -> Clusters:
        return self

    def pieces_of(self, _name: str) -> int:
        return 1

    def sync(self) -> None:
        self._page.save(self._file.getvalue())


class Display:
    """Sends the page a picture, with its brightness and the lights, whenever one changes."""

    def __init__(self, page: Page) -> None:
        self.brightness = 1.0
        self.root_group: Any = None
        self.lights = 0
        self._page = page
        self._shown: object = None

    def refresh(self) -> bool:
        sprites = [] if self.root_group is None else list(sprites_in(self.root_group))
        if (sprites, self.brightness, self.lights) != self._shown:
            self._shown = sprites, self.brightness, self.lights
            self._page.show(paint(sprites), self.brightness, self.lights)
        return True


class Machine:
    """The buttons, screen, speaker and flash of the handheld in the page."""

    def __init__(self, page: Page, file: bytes, seed: int | None) -> None:
        self.display = Display(page)
        self.store = Store(PageDrive(page, file))
        self._page = page
        self._seed = seed
        self._events: deque[int] = deque()
        self._listened_at = self.ticks()

    def ticks(self) -> int:
        return int(time.monotonic() * 1000) % _TICKS

    def rest(self, most_ms: int) -> None:
        for event in self._page.wait(most_ms).split():
            self._events.append(NAMES.index(event[1:]) + (RELEASED if event[0] == "-" else 0))
        self._listened_at = self.ticks()

    def next_event(self) -> int | None:
        if not self._events and (self.ticks() - self._listened_at) % _TICKS > _LONGEST_DEAF_MS:
            self.rest(0)
        return self._events.popleft() if self._events else None

    def tone(self, hertz: int) -> None:
        self._page.tone(hertz)

    def amplify(self, on: bool) -> None:
        """Do nothing: a browser has no amplifier to switch."""

    def collect(self) -> None:
        """Do nothing: CPython collects its own garbage."""

    def light(self, rgb: int) -> None:
        self.display.lights = rgb

    def random_seed(self) -> int:
        """Return a game's seed. Those after a given one follow from it, as in the simulator."""
        if self._seed is None:
            return int.from_bytes(os.urandom(4), "little")
        seed, self._seed = self._seed, random.Random(self._seed).getrandbits(32)
        return seed

    def usb_connected(self) -> bool:
        return False

    def freshly_copied(self) -> bool:
        return False

    def hand_over_drive(self) -> None:
        self._page.offer_files()

    def report(self, error: Exception) -> None:
        traceback.print_exception(error)


def play(worker: Any, file: Any, seed: int | None) -> None:
    """Run the game while the page is open, from JavaScript's stored file or from a blank one."""
    sys.modules.update(displayio=displayio, bitmaptools=bitmaptools)
    from ui.app import App  # only now can it find those two

    machine = Machine(Page(worker), file.to_bytes() if file else blank_file(), seed)
    if not file:
        machine.store.drive.sync()  # so that a browser that stores nothing is found out at once
    App(machine).run()
