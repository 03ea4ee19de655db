"""Blinka's displayio, drawing into memory where a real bus would drive the panel."""

import os
import struct
import warnings
from typing import Any

from PIL import Image

# Blinka looks for a board when it is imported. No pin is ever used here.
os.environ.setdefault("BLINKA_FORCECHIP", "OS_AGNOSTIC")
os.environ.setdefault("BLINKA_FORCEBOARD", "OS_AGNOSTIC_BOARD")
with warnings.catch_warnings(action="ignore"):
    import busdisplay
    import displayio
    import fourwire

WIDTH, HEIGHT = 160, 128
_SET_COLUMNS, _SET_ROWS, _WRITE_PIXELS = 0x2A, 0x2B, 0x2C


class _MemoryBus(fourwire.FourWire):
    """Decodes the panel's window and write commands."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT))
        self._command = 0
        self._spans = {_SET_COLUMNS: (0, WIDTH - 1), _SET_ROWS: (0, HEIGHT - 1)}

    def _send(self, is_data: int, _chip_select: int, data: bytes) -> None:
        if not is_data:
            self._command = data[0]
        elif self._command in self._spans:
            self._spans[self._command] = struct.unpack(">HH", data)
        elif self._command == _WRITE_PIXELS:
            (left, right), (top, bottom) = self._spans[_SET_COLUMNS], self._spans[_SET_ROWS]
            swapped = bytearray(data)
            swapped[0::2], swapped[1::2] = swapped[1::2], swapped[0::2]
            size = (right - left + 1, bottom - top + 1)
            self.image.paste(
                Image.frombytes("RGB", size, bytes(swapped), "raw", "BGR;16"), (left, top)
            )

    def _free(self) -> bool:
        return True

    _begin_transaction = _free

    def _end_transaction(self) -> None:
        pass

    reset = deinit = _end_transaction


class Screen:
    """The display that `ui/` is handed. Pixels are worked out only when someone looks."""

    def __init__(self) -> None:
        displayio.release_displays()
        self._bus = _MemoryBus()
        self._display: Any = busdisplay.BusDisplay(
            self._bus, b"", width=WIDTH, height=HEIGHT, auto_refresh=False
        )
        self.brightness = 1.0
        self.root_group: displayio.Group | None = None
        self.refreshes = 0
        self._is_frozen = False

    def refresh(self) -> bool:
        self.refreshes += 1
        return True

    def freeze(self) -> None:
        """At switching off: what the game tidies away as it unwinds is never seen."""
        self.image()
        self._is_frozen = True

    def image(self) -> Image.Image:
        if self.root_group is not None and not self._is_frozen:
            if self._display.root_group is not self.root_group:
                self._display.root_group = self.root_group
            self._display.refresh()
        return self._bus.image.copy()

    def lit_image(self) -> Image.Image:
        """As the backlight shows it. The eye sees a dimmed panel as far brighter than it is."""
        level = min(1.0, self.brightness / 0.75) ** 0.4
        return self.image().point(lambda value: round(value * level))


def light_color(rgb: int) -> tuple[int, ...]:
    """A NeoPixel's colour as it looks: even its lowest levels are bright."""
    levels = rgb.to_bytes(3, "big")
    return tuple(255 * level // max(levels) for level in levels) if rgb else (60, 60, 60)
