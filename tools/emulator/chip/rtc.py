"""The real-time counter: CircuitPython's clock, 1024 Hz tick and sleep alarm."""

from tools.emulator.chip.bus import Peripheral
from tools.emulator.chip.clock import SECOND, Clock
from tools.emulator.chip.cpu import Cpu

IRQ = 11
INTENCLR, INTENSET, INTFLAG, COUNT, COMP0 = 0x08, 0x0A, 0x0C, 0x18, 0x20
TICK_FLAG, ALARM_FLAG = 1 << 2, 1 << 8  # PER2, CMP0
COUNTS_PER_SECOND = 16384
COUNTS_PER_TICK = 16

# This many reads, each this few instructions after the last, can only be a C delay loop.
SPIN_READS, SPIN_GAP = 4, 150


class Rtc(Peripheral):
    def __init__(self, cpu: Cpu, clock: Clock) -> None:
        super().__init__()
        self._cpu = cpu
        self._clock = clock
        self.reset()

    def reset(self) -> None:
        super().reset()
        self._clock.cancel_timer("tick")
        self._clock.cancel_timer("alarm")
        self._started = self._clock.now
        self._enabled = 0
        self._flags = 0
        self._last_read = 0
        self._quick_reads = 0

    def read(self, offset: int, size: int) -> int:
        if offset == COUNT:
            self._skip_delay_loop()
            return self._count()
        if offset == INTFLAG:
            return self._flags
        return super().read(offset, size)

    def write(self, offset: int, size: int, value: int) -> None:
        if offset == INTENSET:
            self._enabled |= value
            if value & TICK_FLAG:
                self._schedule_tick()
        elif offset == INTENCLR:
            self._enabled &= ~value
        elif offset == INTFLAG:
            self._flags &= ~value
        elif offset == COMP0:
            self._quick_reads = 0  # about to sleep properly
            self._clock.set_timer("alarm", self._time_of(value), lambda: self._signal(ALARM_FLAG))
        else:
            super().write(offset, size, value)

    def _count(self) -> int:
        return (self._clock.now - self._started) * COUNTS_PER_SECOND // SECOND

    def _time_of(self, count: int) -> int:
        return self._started - (-count * SECOND // COUNTS_PER_SECOND)

    def _skip_delay_loop(self) -> None:
        instructions = self._clock.instructions
        quick = instructions - self._last_read < SPIN_GAP
        self._quick_reads = self._quick_reads + 1 if quick else 0
        self._last_read = instructions
        if self._quick_reads >= SPIN_READS:
            self._clock.sleep(self._time_of(self._count() + 1) - self._clock.now)

    def _schedule_tick(self) -> None:
        next_tick = self._count() // COUNTS_PER_TICK + 1
        self._clock.set_timer("tick", self._time_of(next_tick * COUNTS_PER_TICK), self._tick)

    def _tick(self) -> None:
        if self._enabled & TICK_FLAG:
            self._signal(TICK_FLAG)
            self._schedule_tick()

    def _signal(self, flag: int) -> None:
        self._flags |= flag
        if self._enabled & flag:
            self._cpu.pending_irqs.add(IRQ)
