"""The SAMD51 peripheral address space, and the peripherals that only need to look ready."""

import random
from collections import defaultdict

from tools.emulator.chip.clock import Clock
from tools.emulator.chip.cpu import Cpu

PAGE = 0x400  # each peripheral has one
REGIONS = ((0x4000_0000, 0x400_0000), (0xE000_0000, 0x10_0000))

RSTC, OSCCTRL, OSC32KCTRL, SUPC = 0x4000_0C00, 0x4000_1000, 0x4000_1400, 0x4000_1800
RTC, USB, NVMCTRL, PORT = 0x4000_2400, 0x4100_0000, 0x4100_4000, 0x4100_8000
DMAC, EVSYS = 0x4100_A000, 0x4100_E000
TRNG, QSPI = 0x4200_2800, 0x4200_3400
ADC0, ADC1, DAC = 0x4300_1C00, 0x4300_2000, 0x4300_2400
SERCOMS = (0x4000_3000, 0x4000_3400, 0x4101_2000, 0x4101_4000, 0x4300_0000, 0x4300_0400)
TIMERS = (0x4000_3800, 0x4000_3C00, 0x4101_A000, 0x4101_C000, 0x4200_1400, 0x4200_1800)
NVIC, SYSTEM_CONTROL = 0xE000_E000, 0xE000_EC00

CTRLA, SWRST, ENABLE = 0x00, 1 << 0, 1 << 1  # the same in nearly every peripheral
ALL_READY = 0xFFFF_FFFF
RCAUSE = 0x00
RESET_CAUSES = {"power-on": 1 << 0, "brown-out": 1 << 2, "button": 1 << 4, "software": 1 << 6}

ADC_READINGS = {0x2E: 1, 0x40: 2048}  # INTFLAG: result ready; RESULT: mid-scale
CONSTANT_REGISTERS = {
    RSTC: {RCAUSE: RESET_CAUSES["power-on"]},
    OSCCTRL: {0x10: ALL_READY, 0x40: ALL_READY, 0x54: ALL_READY},  # STATUS, DPLL0/1 STATUS
    OSC32KCTRL: {0x0C: 1},  # STATUS: crystal ready
    SUPC: {0x10: ALL_READY},  # STATUS
    ADC0: ADC_READINGS,
    ADC1: ADC_READINGS,
    DAC: {0x06: 0x0C, 0x07: 0x0F},  # INTFLAG: buffers empty; STATUS: ready, converted
}


class ResetRequested(Exception):
    """The firmware has asked the chip to restart."""


class Peripheral:
    """Registers that read back what was written; a software reset clears them at once."""

    def __init__(self, constants: dict[int, int] | None = None) -> None:
        self._constants = constants or {}
        self._bytes = bytearray(PAGE)

    def reset(self) -> None:
        """The whole chip restarts."""
        self._bytes = bytearray(PAGE)

    def read(self, offset: int, size: int) -> int:
        if offset in self._constants:
            return self._constants[offset]
        return int.from_bytes(self._bytes[offset : offset + size], "little")

    def write(self, offset: int, size: int, value: int) -> None:
        if offset == CTRLA and value & SWRST:
            self._bytes = bytearray(PAGE)
        else:
            self._bytes[offset : offset + size] = value.to_bytes(8, "little")[:size]


class RandomSource(Peripheral):
    INTFLAG, DATA = 0x0A, 0x20

    def __init__(self, seed: int) -> None:
        super().__init__({self.INTFLAG: 1})
        self._random = random.Random(seed)

    def read(self, offset: int, size: int) -> int:
        if offset == self.DATA:
            return self._random.getrandbits(32)
        return super().read(offset, size)


class InterruptController(Peripheral):
    """Holds back an interrupt while its driver has it disabled, which only USB's relies on."""

    ISER, ICER, BANK_BYTES = 0x100, 0x180, 0x20

    def __init__(self, cpu: Cpu, clock: Clock) -> None:
        super().__init__()
        self._cpu = cpu
        self._clock = clock
        self.reset()

    def reset(self) -> None:
        super().reset()
        self._enabled = 0
        self._raised: set[int] = set()

    def write(self, offset: int, size: int, value: int) -> None:
        super().write(offset, size, value)
        if 0 <= offset - self.ISER < self.BANK_BYTES:
            self._enabled |= value << 8 * (offset - self.ISER)
        elif 0 <= offset - self.ICER < self.BANK_BYTES:
            self._enabled &= ~(value << 8 * (offset - self.ICER))
        for irq in self._raised:
            self._pass_on(irq)

    def set_level(self, irq: int, raised: bool) -> None:
        (self._raised.add if raised else self._raised.discard)(irq)
        self._pass_on(irq)

    def _pass_on(self, irq: int) -> None:
        if irq in self._raised and self._enabled >> irq & 1:
            self._cpu.pending_irqs.add(irq)
            self._clock.set_timer("interrupt", self._clock.now)
        else:
            self._cpu.pending_irqs.discard(irq)


class SystemControl(Peripheral):
    AIRCR, SYSRESETREQ = 0x10C, 1 << 2

    def write(self, offset: int, size: int, value: int) -> None:
        if offset == self.AIRCR and value & self.SYSRESETREQ:
            raise ResetRequested
        super().write(offset, size, value)


class Bus:
    """Routes each register access to the peripheral at that base address."""

    def __init__(self, cpu: Cpu) -> None:
        self.devices: dict[int, Peripheral] = defaultdict(Peripheral)
        for base, constants in CONSTANT_REGISTERS.items():
            self.devices[base] = Peripheral(constants)
        self.devices[SYSTEM_CONTROL] = SystemControl()
        for start, size in REGIONS:
            cpu.uc.mmio_map(start, size, self._read, start, self._write, start)

    def reset(self, cause: str) -> None:
        for device in self.devices.values():
            device.reset()
        self.devices[RSTC] = Peripheral({RCAUSE: RESET_CAUSES[cause]})

    def _read(self, _: object, position: int, size: int, start: int) -> int:
        offset = position % PAGE
        return self.devices[start + position - offset].read(offset, size)

    def _write(self, _: object, position: int, size: int, value: int, start: int) -> None:
        offset = position % PAGE
        self.devices[start + position - offset].write(offset, size, value)
