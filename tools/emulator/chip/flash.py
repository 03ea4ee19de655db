"""What survives a power cut: the QSPI flash chip and the internal nvm block."""

from collections.abc import Callable

from tools.emulator.chip.bus import ALL_READY, CTRLA, Peripheral
from tools.emulator.chip.clock import MILLISECOND, Clock
from tools.emulator.chip.cpu import Cpu
from tools.emulator.chip.firmware import CODE_END
from tools.emulator.drive import describe_sector
from tools.emulator.outcome import Finished

ERASED = b"\xff"
QSPI_WINDOW, QSPI_SIZE, SECTOR_SIZE = 0x0400_0000, 0x20_0000, 4096
NVM_START, NVM_SIZE = CODE_END, 8192
FIXED_REPLIES = {0x9F: b"\xc8\x40\x15", 0x35: b"\x02"}  # JEDEC id; status 2: quad enabled


class Storage:
    """Both memories' contents, their erase log, and the countdown to a power cut."""

    def __init__(self) -> None:
        self.qspi = bytearray(ERASED * QSPI_SIZE)
        self.nvm = bytearray(ERASED * NVM_SIZE)
        self.log: Callable[[str], None] = lambda _: None
        self.on_erase: Callable[[], None] = lambda: None
        self.erases = 0
        self.cut_countdown: dict[str, int] = {}  # by operation: "erase" or "write"

    def erased(self, what: str) -> None:
        self.erases += 1
        self.log(f"erase {what}")
        self.on_erase()
        self._count_down("erase", what)

    def wrote_page(self, what: str) -> None:
        self._count_down("write", what)

    def _count_down(self, operation: str, what: str) -> None:
        if operation in self.cut_countdown:
            self.cut_countdown[operation] -= 1
            if not self.cut_countdown[operation]:
                raise Finished(f"power cut after {operation} of {what}")


class Qspi(Peripheral):
    """The QSPI controller with its GD25Q16C."""

    INTFLAG, INSTRADDR, INSTRCTRL, LASTXFER = 0x1C, 0x30, 0x34, 1 << 24
    PROGRAM, READ_STATUS, ERASE_SECTOR = 0x02, 0x05, 0x20
    ERASE_TIME, PROGRAM_TIME = 45 * MILLISECOND, 6 * MILLISECOND // 10

    def __init__(self, cpu: Cpu, clock: Clock, storage: Storage) -> None:
        super().__init__({self.INTFLAG: ALL_READY})
        self._clock = clock
        self._storage = storage
        self._instruction = 0
        self._last_programmed = 0
        self._busy_until = 0
        cpu.uc.mmio_map(QSPI_WINDOW, QSPI_SIZE, self._read_window, None, self._write_window, None)

    def write(self, offset: int, size: int, value: int) -> None:
        super().write(offset, size, value)
        if offset == self.INSTRCTRL:
            self._instruction = value & 0xFF
        elif offset == CTRLA and value & self.LASTXFER:
            self._finish_instruction()

    def _finish_instruction(self) -> None:
        if self._instruction == self.ERASE_SECTOR:
            sector = self.read(self.INSTRADDR, 4) % QSPI_SIZE // SECTOR_SIZE
            start = sector * SECTOR_SIZE
            contents = describe_sector(self._storage.qspi, start, SECTOR_SIZE)
            self._storage.qspi[start : start + SECTOR_SIZE] = ERASED * SECTOR_SIZE
            self._busy_until = self._clock.now + self.ERASE_TIME
            self._storage.erased(f"sector {sector} ({contents})")
        elif self._instruction == self.PROGRAM:
            self._busy_until = self._clock.now + self.PROGRAM_TIME
            self._storage.wrote_page(f"sector {self._last_programmed // SECTOR_SIZE}")

    def _read_window(self, _: object, address: int, size: int, __: None) -> int:
        if self._instruction == self.READ_STATUS:
            remaining = self._busy_until - self._clock.now
            if remaining > 0:
                self._clock.stall(min(remaining, MILLISECOND // 2))  # in steps, so ticks arrive
            return remaining > 0
        source = FIXED_REPLIES.get(self._instruction, self._storage.qspi)
        return int.from_bytes(source[address : address + size], "little")

    def _write_window(self, _: object, address: int, size: int, value: int, __: None) -> None:
        if self._instruction == self.PROGRAM:
            program(self._storage.qspi, address, size, value)
            self._last_programmed = address


class NvmController(Peripheral):
    """The internal flash controller, for the one block behind microcontroller.nvm."""

    CTRLB, PARAM, STATUS, ADDR, RUNLOCK = 0x04, 0x08, 0x12, 0x14, 0x18
    COMMAND_MASK, ERASE_BLOCK, WRITE_PAGE = 0x7F, 0x01, 0x03
    GEOMETRY = 6 << 16 | 1024  # 1024 pages of 512 bytes
    ERASE_TIME, WRITE_TIME = 50 * MILLISECOND, 3 * MILLISECOND // 2

    def __init__(self, cpu: Cpu, clock: Clock, storage: Storage) -> None:
        super().__init__({self.PARAM: self.GEOMETRY, self.STATUS: 1, self.RUNLOCK: ALL_READY})
        self._clock = clock
        self._storage = storage
        cpu.uc.mmio_map(NVM_START, NVM_SIZE, self._read_block, None, self._write_block, None)

    def write(self, offset: int, size: int, value: int) -> None:
        super().write(offset, size, value)
        if offset != self.CTRLB or self.read(self.ADDR, 4) < NVM_START:
            return
        if value & self.COMMAND_MASK == self.ERASE_BLOCK:
            self._storage.nvm[:] = ERASED * NVM_SIZE
            self._storage.erased("nvm")
            self._clock.stall(self.ERASE_TIME)
        elif value & self.COMMAND_MASK == self.WRITE_PAGE:
            self._storage.wrote_page("nvm")
            self._clock.stall(self.WRITE_TIME)

    def _read_block(self, _: object, address: int, size: int, __: None) -> int:
        return int.from_bytes(self._storage.nvm[address : address + size], "little")

    def _write_block(self, _: object, address: int, size: int, value: int, __: None) -> None:
        program(self._storage.nvm, address, size, value)


def program(memory: bytearray, address: int, size: int, value: int) -> None:
    """Programming flash can only clear bits."""
    old = int.from_bytes(memory[address : address + size], "little")
    memory[address : address + size] = (old & value).to_bytes(size, "little")
