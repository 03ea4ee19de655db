"""The SAMD51's USB device controller: its registers, and what the cable can do to it."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from tools.emulator.chip.bus import CTRLA, ENABLE, SWRST, InterruptController, Peripheral
from tools.emulator.chip.cpu import Cpu

IRQ = 80  # the first of four, which share a handler
SYNCBUSY, CTRLB, DESCADD = 0x02, 0x08, 0x24
INTENCLR, INTENSET, INTFLAG, EPINTSMRY = 0x14, 0x18, 0x1C, 0x20
DETACH = 1 << 0
SUSPEND, END_OF_RESET, WAKE_UP = 1 << 0, 1 << 3, 1 << 4

ENDPOINTS, FIRST_ENDPOINT, ENDPOINT_SIZE = 8, 0x100, 0x20
EPSTATUSCLR, EPSTATUSSET, EPSTATUS, EPINTFLAG, EPINTENCLR, EPINTENSET = range(4, 10)
OUT, IN = 0, 1  # the banks, named from the computer's side; each bit below is << bank
STALLED, FULL = 1 << 4, 1 << 6  # in EPSTATUS
COMPLETE, SETUP_RECEIVED = 1 << 0, 1 << 4  # in EPINTFLAG; the second is for OUT only

BANK = struct.Struct("<II")  # in RAM: the buffer's address, and PCKSIZE
BANK_SIZE, COUNT_BITS, COUNT_MASK = 16, 14, 0x3FFF
PACKET_BYTES = 64


@dataclass
class Endpoint:
    status: int = FULL << OUT  # takes nothing until the driver has given it a buffer
    flags: int = 0
    enabled: int = 0


class UsbDevice(Peripheral):
    def __init__(self, cpu: Cpu, nvic: InterruptController, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._cpu = cpu
        self._nvic = nvic
        self._on_change = on_change
        self.reset()

    def reset(self) -> None:
        super().reset()
        super().write(CTRLB, 2, DETACH)
        self._resetting = self._flags = self._enabled = 0
        self._endpoints = [Endpoint() for _ in range(ENDPOINTS)]
        self._on_change()

    def read(self, offset: int, size: int) -> int:
        number, register = divmod(offset - FIRST_ENDPOINT, ENDPOINT_SIZE)
        if 0 <= number < ENDPOINTS and register >= EPSTATUSCLR:
            endpoint = self._endpoints[number]
            if register <= EPSTATUS:
                return endpoint.status
            return endpoint.flags if register == EPINTFLAG else endpoint.enabled
        if offset == SYNCBUSY:  # the driver waits to see its reset begin, and then end
            busy, self._resetting = self._resetting, 0
            return busy
        if offset in (INTENCLR, INTENSET):
            return self._enabled
        if offset == INTFLAG:
            return self._flags
        return self._summary() if offset == EPINTSMRY else super().read(offset, size)

    def write(self, offset: int, size: int, value: int) -> None:
        number, register = divmod(offset - FIRST_ENDPOINT, ENDPOINT_SIZE)
        if 0 <= number < ENDPOINTS and register >= EPSTATUSCLR:
            self._write_endpoint(self._endpoints[number], register, value)
        elif offset == CTRLA and value & SWRST:
            self.reset()
            self._resetting = SWRST
        elif offset == INTENCLR:
            self._enabled &= ~value
        elif offset == INTENSET:
            self._enabled |= value
        elif offset == INTFLAG:
            self._flags &= ~value
        else:
            super().write(offset, size, value)
        self._update_interrupt()
        self._on_change()

    def is_attached(self) -> bool:
        return bool(self.read(CTRLA, 1) & ENABLE and not self.read(CTRLB, 2) & DETACH)

    def signal(self, event: int) -> None:
        if event == END_OF_RESET:
            self._endpoints = [Endpoint() for _ in range(ENDPOINTS)]
        self._flags |= event
        self._update_interrupt()

    def is_stalled(self, number: int, bank: int) -> bool:
        return bool(self._endpoints[number].status & STALLED << bank)

    def is_ready(self, number: int, bank: int) -> bool:
        """An IN bank is ready when it is full, and an OUT bank when it is not."""
        return bool(self._endpoints[number].status & FULL << bank) == (bank == IN)

    def is_listening(self) -> bool:
        """Whether the driver has set up the control endpoint and dealt with its last event."""
        return bool(self._endpoints[0].enabled & SETUP_RECEIVED and not self._endpoints[0].flags)

    def put_setup(self, packet: bytes) -> None:
        address, _ = BANK.unpack(self._cpu.read(self._bank(0, OUT), BANK.size))
        self._cpu.uc.mem_write(address, packet)
        self._endpoints[0].status = FULL << OUT
        self._raise(0, SETUP_RECEIVED)

    def put(self, number: int, data: bytes) -> int:
        """Fill a ready OUT bank, and return how many bytes it took."""
        bank = self._bank(number, OUT)
        address, sizes = BANK.unpack(self._cpu.read(bank, BANK.size))
        count, wanted = sizes & COUNT_MASK, sizes >> COUNT_BITS & COUNT_MASK
        data = data[: wanted - count]
        if data:
            self._cpu.uc.mem_write(address + count, data)
            self._cpu.uc.mem_write(bank, BANK.pack(address, sizes + len(data)))
        if count + len(data) == wanted or is_short(data):
            self._endpoints[number].status |= FULL << OUT
            self._raise(number, COMPLETE << OUT)
        return len(data)

    def take(self, number: int) -> bytes:
        """Empty a ready IN bank."""
        address, sizes = BANK.unpack(self._cpu.read(self._bank(number, IN), BANK.size))
        self._endpoints[number].status &= ~(FULL << IN)
        self._raise(number, COMPLETE << IN)
        return self._cpu.read(address, sizes & COUNT_MASK) if sizes & COUNT_MASK else b""

    def _write_endpoint(self, endpoint: Endpoint, register: int, value: int) -> None:
        if register == EPSTATUSCLR:
            endpoint.status &= ~value
        elif register == EPSTATUSSET:
            endpoint.status |= value
        elif register == EPINTFLAG:
            endpoint.flags &= ~value
        elif register == EPINTENCLR:
            endpoint.enabled &= ~value
        elif register == EPINTENSET:
            endpoint.enabled |= value

    def _bank(self, number: int, bank: int) -> int:
        return self.read(DESCADD, 4) + (2 * number + bank) * BANK_SIZE

    def _summary(self) -> int:
        return sum(1 << n for n, each in enumerate(self._endpoints) if each.flags & each.enabled)

    def _raise(self, number: int, flag: int) -> None:
        self._endpoints[number].flags |= flag
        self._update_interrupt()

    def _update_interrupt(self) -> None:
        self._nvic.set_level(IRQ, bool(self._flags & self._enabled or self._summary()))


def is_short(data: bytes) -> bool:
    """Whether data ends in a packet that is not full, which ends a transfer."""
    return not data or len(data) % PACKET_BYTES != 0
