"""The Cortex-M4 core: memory, instruction counting and interrupt entry."""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import unicorn
from unicorn import arm_const as arm
from unicorn.unicorn_py3.unicorn import Uc, UcError, uclib

from tools.emulator.chip.firmware import CODE_END, Firmware
from tools.emulator.outcome import BadInput, Failed

RAM = (0x2000_0000, 0x3_0000)
BACKUP_RAM = (0x4700_0000, 0x2000)
CALIBRATION = (0x0080_0000, 0x1_0000)
READ_WRITE = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE

STACK_VECTOR, RESET_VECTOR, FIRST_IRQ_VECTOR = 0, 1, 16
EXCEPTION_FRAME_BYTES = 104  # with floating-point state
HANDLER_RETURN = 0x1000  # a WFI planted in the bootloader area
WFI = b"\x30\xbf"
THUMB = 1


class Counter(ctypes.Structure):
    """Mirrors struct counter in counter.c."""

    _fields_ = [
        ("executed", ctypes.c_uint64),
        ("pause_at", ctypes.c_uint64),
        ("paused_pc", ctypes.c_uint32),
        ("in_handler", ctypes.c_uint32),
        ("primask_id", ctypes.c_int),
        ("xpsr_id", ctypes.c_int),
        ("code", ctypes.c_char_p),
        ("reg_read", ctypes.c_void_p),
        ("emu_stop", ctypes.c_void_p),
        ("blocks", ctypes.c_uint32 * 0x4_0000),
    ]


@functools.cache
def counter_library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "counter.so")
        source = Path(__file__).with_name("counter.c")
        try:
            subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise BadInput(f"cannot compile counter.c with cc: {error}") from error
        return ctypes.CDLL(str(library))


class Cpu:
    def __init__(self, firmware: Firmware) -> None:
        self._firmware = firmware
        self._pc = firmware.vector(RESET_VECTOR)
        self.pending_irqs: set[int] = set()

        code = bytearray(firmware.image)
        code[HANDLER_RETURN : HANDLER_RETURN + len(WFI)] = WFI
        self.uc = Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        self.uc.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self.uc.ctl_exits_enabled(True)  # with no exits set, emu_start ignores its end address
        self.uc.mem_map(0, CODE_END, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self.uc.mem_write(0, bytes(code))
        for start, size in (RAM, BACKUP_RAM, CALIBRATION):
            self.uc.mem_map(start, size, READ_WRITE)
        self.uc.reg_write(arm.UC_ARM_REG_SP, firmware.vector(STACK_VECTOR))
        self._at_reset = self.uc.context_save()
        self._interrupted = self.uc.context_save()
        self.counter = self._install_counter(bytes(code))

    def _install_counter(self, code: bytes) -> Counter:
        counter = Counter(
            primask_id=arm.UC_ARM_REG_PRIMASK,
            xpsr_id=arm.UC_ARM_REG_XPSR,
            code=code,
            reg_read=ctypes.cast(uclib.uc_reg_read, ctypes.c_void_p),
            emu_stop=ctypes.cast(uclib.uc_emu_stop, ctypes.c_void_p),
        )
        # The Python binding only takes Python callbacks, so this goes to the C API.
        uclib.uc_hook_add(
            self.uc._uch,
            ctypes.byref(ctypes.c_size_t()),
            unicorn.UC_HOOK_BLOCK,
            ctypes.cast(counter_library().on_block, ctypes.c_void_p),
            ctypes.byref(counter),
            ctypes.c_uint64(1),  # begin > end: every address
            ctypes.c_uint64(0),
        )
        return counter

    def reset(self) -> None:
        """RAM keeps its contents, which is how the firmware remembers to enter safe mode."""
        self.uc.context_restore(self._at_reset)
        self._pc = self._firmware.vector(RESET_VECTOR)
        self.counter.in_handler = False
        self.pending_irqs.clear()

    def watch(self, function: str, callback: Callable[[int, int], None]) -> None:
        """Pass the first two arguments of each call of a firmware function to callback."""

        def on_entry(uc: Uc, *_: object) -> None:
            callback(uc.reg_read(arm.UC_ARM_REG_R0), uc.reg_read(arm.UC_ARM_REG_R1))

        address = self._firmware.address_of(function)
        self.uc.hook_add(unicorn.UC_HOOK_CODE, on_entry, begin=address, end=address)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.uc.mem_read(address, size))

    def location(self) -> str:
        return self._firmware.function_at(self.uc.reg_read(arm.UC_ARM_REG_PC))

    def interrupts_masked(self) -> bool:
        return bool(self.uc.reg_read(arm.UC_ARM_REG_PRIMASK))

    def run(self) -> bool:
        """Run to the counter's deadline or to a WFI. Return whether the CPU fell asleep."""
        asleep = self._execute(self._pc)
        self._pc = self.uc.reg_read(arm.UC_ARM_REG_PC) if asleep else self.counter.paused_pc
        return asleep

    def take_interrupts(self) -> None:
        """Run each pending handler to completion on the current stack; none nest."""
        while self.pending_irqs:
            irq = min(self.pending_irqs)
            self.pending_irqs.remove(irq)
            self.uc.context_update(self._interrupted)
            stack = self.uc.reg_read(arm.UC_ARM_REG_SP)
            self.uc.reg_write(arm.UC_ARM_REG_SP, (stack - EXCEPTION_FRAME_BYTES) & ~7)
            self.uc.reg_write(arm.UC_ARM_REG_LR, HANDLER_RETURN | THUMB)
            self.counter.in_handler = True
            if not self._execute(self._firmware.vector(FIRST_IRQ_VECTOR + irq)):
                raise Failed(f"interrupt {irq} is stuck in {self.location()}")
            self.counter.in_handler = False
            self.uc.context_restore(self._interrupted)

    def _execute(self, start: int) -> bool:
        self.counter.paused_pc = 0
        try:
            self.uc.emu_start(start | THUMB, 0)
        except UcError as error:
            raise Failed(f"hard fault (safe mode) in {self.location()}: {error}") from error
        return not self.counter.paused_pc
