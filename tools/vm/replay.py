"""Replays recorded presses over stand-in hardware, whose clock only waiting moves.

`keys.bin` has a byte for each press. At a CHECKPOINT the run prints a checksum of everything
saved so far, which holds every move, then the free heap and the largest free block. Its last
line counts the names. With the argument `texts`, it also prints every text that is shown.
"""

import builtins
import gc
import sys
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHECKPOINT = 255
_RELEASED = 8
_LONGEST_PAUSE_MS = 5000
_THINKING_MS = 1000
_plain_import: "Any" = __import__


def _import_and_collect(*arguments: object) -> object:
    """CircuitPython collects after loading a module, which decides how its heap is laid out."""
    loaded = len(sys.modules)
    module = _plain_import(*arguments)
    if len(sys.modules) > loaded:
        gc.collect()
    return module


def _largest_block() -> int:
    size, step = 0, 1 << 16
    while step >= 16:
        try:
            bytes(size + step)
            size += step
        except MemoryError:
            pass
        step //= 2
    return size


class StandIn:
    """A machine that is also its own display and its own drive."""

    brightness = root_group = None

    def __init__(self) -> None:
        from badge.store.state import Store

        self.display = self
        self.collect = gc.collect
        self.store = Store(self)  # type: ignore[arg-type]
        self.keys: Any = None
        self._now = (1 << 29) - 65_000  # as on the badge, the clock soon wraps
        self._events: list[int] = []
        self._seed = self._saved = 0

    def ticks(self) -> int:
        return self._now

    def rest(self, most_ms: int) -> None:
        if most_ms > _LONGEST_PAUSE_MS:
            most_ms = _THINKING_MS
            key = self.keys.read(1)
            if not key:
                __import__("micropython").qstr_info()
                sys.exit(0)
            if key[0] == CHECKPOINT:
                gc.collect()
                print(self._saved, gc.mem_free(), _largest_block())  # type: ignore[attr-defined]
                return
            self._events += [key[0] + _RELEASED, key[0]]
        self._now = (self._now + most_ms) % (1 << 29)

    def next_event(self) -> int | None:
        return self._events.pop() if self._events else None

    def random_seed(self) -> int:
        self._seed += 1
        return self._seed

    def report(self, error: Exception) -> None:
        sys.print_exception(error)  # type: ignore[attr-defined]
        sys.exit(1)

    def sync(self) -> None:
        for piece in self.store.game_pieces() + [self.store.last_result]:
            self._saved = crc32(piece, self._saved)

    def size_of(self, name: str) -> int:
        with open(name, "rb") as file:
            return file.seek(0, 2)

    def clusters(self) -> "StandIn":
        return self

    def pieces_of(self, _name: str) -> int:
        return 1

    def is_writable(self) -> bool:
        return True

    def refresh(self, _value: int = 0) -> None:
        pass

    tone = amplify = light = usb_connected = freshly_copied = hand_over_drive = refresh


def _print_every_text() -> None:
    from ui.tiles import Text

    show = Text.show

    def print_and_show(line: Text, text: str, palette: "Any" = None) -> None:
        print("text", text)
        show(line, text, palette)

    Text.show = print_and_show  # type: ignore[method-assign, assignment]


def main() -> None:
    from badge.slot import TemporaryImports

    builtins.__import__ = _import_and_collect  # type: ignore[assignment]
    hardware: Any = StandIn()
    hardware.open = open
    hardware.keys = open("keys.bin", "rb")  # noqa: SIM115
    with TemporaryImports():
        from badge.heap import intern_names

        intern_names("badge/names.txt")
    if "texts" in sys.argv:
        _print_every_text()
    from ui.app import App

    App(hardware).run()
