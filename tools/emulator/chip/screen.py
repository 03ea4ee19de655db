"""The ST7735 display and the SPI port that feeds it."""

import struct
from pathlib import Path

from PIL import Image

from tools.emulator.chip.bus import SERCOMS, Peripheral
from tools.emulator.chip.clock import SECOND, Clock, Usage
from tools.emulator.chip.pins import TFT_CS, TFT_DC, Pins

WIDTH, HEIGHT = 160, 128
PIXEL_BYTES = 2  # big-endian RGB565
SET_COLUMNS, SET_ROWS, WRITE_PIXELS = 0x2A, 0x2B, 0x2C

DISPLAY_SERCOM = SERCOMS[4]
INTFLAG, DATA = 0x18, 0x28
TRANSMITTER_IDLE, BYTE_RECEIVED = 0b011, 0b100
BYTE_TIME = 8 * SECOND // 24_000_000


class Screen:
    def __init__(self, clock: Clock) -> None:
        self.pixels_sent = 0
        self.last_pixel = clock.usage()
        self.first_pixel: Usage | None = None  # since this was last cleared
        self._clock = clock
        self._frame = bytearray(WIDTH * HEIGHT * PIXEL_BYTES)
        self._window = {SET_COLUMNS: (0, WIDTH - 1), SET_ROWS: (0, HEIGHT - 1)}
        self._command = 0
        self._unused = b""  # data bytes that do not yet make a whole argument or pixel
        self._position = 0  # pixels written to the window

    def command(self, command: int) -> None:
        self._command, self._unused, self._position = command, b"", 0

    def data(self, data: bytes) -> None:
        self._unused += data
        if self._command in self._window and len(self._unused) == 4:
            self._window[self._command] = struct.unpack(">HH", self._unused)
        elif self._command == WRITE_PIXELS:
            self._draw()
            self.last_pixel = self._clock.usage()
            self.first_pixel = self.first_pixel or self.last_pixel

    def save(self, path: Path) -> None:
        swapped = bytearray(len(self._frame))
        swapped[0::2], swapped[1::2] = self._frame[1::2], self._frame[0::2]
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(swapped), "raw", "BGR;16").save(path, "PNG")

    def _draw(self) -> None:
        (left, right), (top, _) = self._window[SET_COLUMNS], self._window[SET_ROWS]
        width = max(1, right - left + 1)
        while len(self._unused) >= PIXEL_BYTES:
            row, column = divmod(self._position, width)
            count = min(width - column, len(self._unused) // PIXEL_BYTES)
            x, y = left + column, top + row
            if x < WIDTH and y < HEIGHT:
                start = (y * WIDTH + x) * PIXEL_BYTES
                visible = min(count, WIDTH - x) * PIXEL_BYTES
                self._frame[start : start + visible] = self._unused[:visible]
            self._unused = self._unused[count * PIXEL_BYTES :]
            self._position += count
            self.pixels_sent += count


class DisplaySpi(Peripheral):
    def __init__(self, clock: Clock, pins: Pins, screen: Screen) -> None:
        super().__init__()
        self._clock = clock
        self._pins = pins
        self._screen = screen
        self._received = 0

    def read(self, offset: int, size: int) -> int:
        if offset == INTFLAG:
            return TRANSMITTER_IDLE | self._received
        if offset == DATA:
            self._received = 0
        return super().read(offset, size)

    def write(self, offset: int, size: int, value: int) -> None:
        if offset == DATA:
            self._received = BYTE_RECEIVED
            self.send(bytes([value & 0xFF]))
        else:
            super().write(offset, size, value)

    def send(self, data: bytes) -> None:
        self._clock.stall(len(data) * BYTE_TIME)
        if self._pins.is_high(TFT_CS):
            return
        if self._pins.is_high(TFT_DC):
            self._screen.data(data)
        else:
            self._screen.command(data[-1])
