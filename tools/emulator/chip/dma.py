"""The DMA controller: display transfers, and audio that is paced but not heard."""

import functools
import struct
from typing import NamedTuple

from tools.emulator.chip.bus import CTRLA, ENABLE, SWRST, TIMERS, Bus, Peripheral
from tools.emulator.chip.clock import MILLISECOND, SECOND, Clock
from tools.emulator.chip.cpu import Cpu
from tools.emulator.chip.screen import DATA, DISPLAY_SERCOM, DisplaySpi

BASEADDR, WRBADDR = 0x34, 0x38
FIRST_CHANNEL, CHANNEL_SIZE = 0x40, 0x10
CHCTRLA, TRIGGER_BYTE, CHINTFLAG = 0x0, 0x1, 0xE
TRANSFER_COMPLETE = 1 << 1
DESCRIPTOR = struct.Struct("<HHIII")

# Audio is paced by the overflow of a TC timer.
TIMER_BY_TRIGGER = {44 + 3 * index: base for index, base in enumerate(TIMERS)}
TIMER_HZ, TIMER_CC0 = 48_000_000, 0x1C
PRESCALERS = (1, 2, 4, 8, 16, 64, 256, 1024)


class Descriptor(NamedTuple):
    control: int
    beats: int
    source_end: int
    destination: int
    following: int


class EventSystem(Peripheral):
    """Turns the end of an audio block into the interrupt that refills it."""

    FIRST_CHANNEL, CHANNEL_SIZE, CHINTFLAG = 0x20, 8, 6
    INTERRUPT_CHANNELS, FIRST_IRQ, LAST_IRQ = 12, 36, 40
    FIRST_DMA_GENERATOR, EVENT_DETECTED = 34, 1 << 1

    def __init__(self, cpu: Cpu) -> None:
        super().__init__()
        self._cpu = cpu

    def write(self, offset: int, size: int, value: int) -> None:
        if offset % self.CHANNEL_SIZE == self.CHINTFLAG:
            value = self.read(offset, size) & ~value  # write 1 to clear
        super().write(offset, size, value)

    def block_done(self, dma_channel: int) -> None:
        for channel in range(self.INTERRUPT_CHANNELS):
            start = self.FIRST_CHANNEL + channel * self.CHANNEL_SIZE
            if self.read(start, 1) == self.FIRST_DMA_GENERATOR + dma_channel:
                super().write(start + self.CHINTFLAG, 1, self.EVENT_DETECTED)
                self._cpu.pending_irqs.add(min(self.FIRST_IRQ + channel, self.LAST_IRQ))


class Dma(Peripheral):
    def __init__(
        self, cpu: Cpu, clock: Clock, bus: Bus, spi: DisplaySpi, events: EventSystem
    ) -> None:
        super().__init__()
        self._cpu = cpu
        self._clock = clock
        self._bus = bus
        self._spi = spi
        self._events = events
        self._playing: set[int] = set()

    def reset(self) -> None:
        super().reset()
        while self._playing:
            self._clock.cancel_timer(f"audio {self._playing.pop()}")

    def read(self, offset: int, size: int) -> int:
        channel, register = divmod(offset - FIRST_CHANNEL, CHANNEL_SIZE)
        if channel >= 0 and register == CHINTFLAG:
            return 0 if channel in self._playing else TRANSFER_COMPLETE
        return super().read(offset, size)

    def write(self, offset: int, size: int, value: int) -> None:
        channel, register = divmod(offset - FIRST_CHANNEL, CHANNEL_SIZE)
        if channel < 0 or register != CHCTRLA:
            super().write(offset, size, value)
            return
        was_enabled = self.read(offset, 1) & ENABLE
        super().write(offset, size, 0 if value & SWRST else value)
        if not value & ENABLE:
            self._playing.discard(channel)
            self._clock.cancel_timer(f"audio {channel}")
        elif not was_enabled:
            self._start(channel, self.read(offset + TRIGGER_BYTE, 1))

    def _start(self, channel: int, trigger: int) -> None:
        block = self._descriptor(self.read(BASEADDR, 4) + channel * DESCRIPTOR.size)
        if block.destination == DISPLAY_SERCOM + DATA:
            self._spi.send(self._cpu.read(block.source_end - block.beats, block.beats))
        elif trigger in TIMER_BY_TRIGGER:
            self._playing.add(channel)
            timer = self._bus.devices[TIMER_BY_TRIGGER[trigger]]
            soon = self._clock.now + MILLISECOND  # the sample rate is set just after this
            play = functools.partial(self._play, channel, timer, block)
            self._clock.set_timer(f"audio {channel}", soon, play)

    def _play(self, channel: int, timer: Peripheral, block: Descriptor) -> None:
        def finish() -> None:
            self._events.block_done(channel)
            if block.following:
                self._play(channel, timer, self._descriptor(block.following))
            else:
                self._playing.discard(channel)

        write_back = self.read(WRBADDR, 4) + channel * DESCRIPTOR.size
        self._cpu.uc.mem_write(write_back, DESCRIPTOR.pack(*block))
        prescaler = PRESCALERS[timer.read(CTRLA, 2) >> 8 & 7]
        cycles = block.beats * prescaler * (timer.read(TIMER_CC0, 2) + 1)
        duration = max(MILLISECOND, cycles * SECOND // TIMER_HZ)
        self._clock.set_timer(f"audio {channel}", self._clock.now + duration, finish)

    def _descriptor(self, address: int) -> Descriptor:
        return Descriptor(*DESCRIPTOR.unpack(self._cpu.read(address, DESCRIPTOR.size)))
