"""Drives the speaker and the lights. If either is missing or fails, the game plays without it."""

from array import array

import board
import digitalio

_MISSING = (AttributeError, ImportError, ValueError, RuntimeError, OSError)
_WAVE = (0x8000, 0xA000, 0x8000, 0x6000)  # one period, at a quarter of full volume


class Speaker:
    """Plays one tone at a time, by looping a short wave at the rate that gives its pitch."""

    def __init__(self) -> None:
        try:
            import audiocore
            import audioio

            # Made once, and before the amplifier is on, because making it pops.
            self._out: audioio.AudioOut | None = audioio.AudioOut(board.SPEAKER)
            self._wave = audiocore.RawSample(array("H", _WAVE))
            self._amplifier = digitalio.DigitalInOut(board.SPEAKER_ENABLE)
            self._amplifier.switch_to_output(False)
        except _MISSING:
            self._out = None

    def amplify(self, on: bool) -> None:
        """Switch the amplifier on or off. It draws power even in silence."""
        if self._out:
            self._amplifier.value = on

    def tone(self, hertz: int) -> None:
        """Sound a pitch until the next call, or fall silent if it is 0."""
        if self._out:
            self._out.stop()
            if hertz:
                self._wave.sample_rate = hertz * len(_WAVE)
                self._out.play(self._wave, loop=True)


class Lights:
    """A row of `count` NeoPixels that all show the same colour."""

    def __init__(self, count: int) -> None:
        self._count = count
        try:
            from neopixel_write import neopixel_write

            self._write = neopixel_write
            self._pin = digitalio.DigitalInOut(board.NEOPIXEL)
            self._pin.switch_to_output()
        except _MISSING:
            self._count = 0

    def show(self, rgb: int) -> None:
        """Set every light to a colour given as 0xRRGGBB."""
        if self._count:
            green_red_blue = bytes((rgb >> 8 & 255, rgb >> 16, rgb & 255))
            self._write(self._pin, green_red_blue * self._count)
