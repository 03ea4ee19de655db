"""One PyBadge from power-on to power-off: wires the parts together and runs them."""

from collections.abc import Callable
from typing import NoReturn

from tools.emulator.chip import bus
from tools.emulator.chip.clock import MILLISECOND, SECOND, Clock
from tools.emulator.chip.cpu import Cpu
from tools.emulator.chip.dma import Dma, EventSystem
from tools.emulator.chip.firmware import Firmware
from tools.emulator.chip.flash import NvmController, Qspi, Storage
from tools.emulator.chip.pins import Pins
from tools.emulator.chip.rtc import Rtc
from tools.emulator.chip.screen import DISPLAY_SERCOM, DisplaySpi, Screen
from tools.emulator.chip.usb import UsbDevice
from tools.emulator.console import Console
from tools.emulator.outcome import Failed
from tools.emulator.tasks import Tasks

WIND_DOWN_TIME = 500 * MILLISECOND


class Badge:
    def __init__(
        self,
        firmware: Firmware,
        storage: Storage,
        seed: int,
        time_limit: int,
        output: Callable[[str], None],
    ) -> None:
        self._cpu = cpu = Cpu(firmware)
        self._output = output
        self._asleep = False
        self.tolerant = False  # of tracebacks and safe mode
        self.code_may_end = False
        self.storage = storage
        self.clock = clock = Clock(cpu.counter)
        self.console = Console(output)
        self.pins = Pins()
        self.screen = Screen(clock)
        self.tasks = Tasks(clock)
        nvic = bus.InterruptController(cpu, clock)
        self.usb = UsbDevice(cpu, nvic, self.tasks.nudge)

        spi, events = DisplaySpi(clock, self.pins, self.screen), EventSystem(cpu)
        self._bus = peripherals = bus.Bus(cpu)
        peripherals.devices |= {
            bus.NVIC: nvic,
            bus.USB: self.usb,
            bus.RTC: Rtc(cpu, clock),
            bus.PORT: self.pins,
            bus.EVSYS: events,
            bus.DMAC: Dma(cpu, clock, peripherals, spi, events),
            bus.QSPI: Qspi(cpu, clock, storage),
            bus.NVMCTRL: NvmController(cpu, clock, storage),
            bus.TRNG: bus.RandomSource(seed),
            DISPLAY_SERCOM: spi,
        }
        storage.log = self.log
        cpu.watch("serial_write_substring", self._on_console_text)
        cpu.watch("reset_into_safe_mode", self._on_safe_mode)
        cpu.watch("m_malloc_fail", lambda size, _: self.log(f"allocation refused: {size} bytes"))
        clock.set_timer("time limit", time_limit, self._on_time_limit)

    def log(self, message: str) -> None:
        self._output(f"[{self.clock.now / SECOND:8.3f}] {message}")

    def restart(self, cause: str) -> None:
        self.console.flush()
        self.console.code_done = False
        self.log(f"restart ({cause})")
        self._cpu.reset()
        self._bus.reset(cause)
        self._asleep = False

    def run_for(self, duration: int) -> None:
        end = self.clock.now + duration
        self.clock.set_timer("end of wait", end)
        self.run_until(lambda: self.clock.now >= end)

    def run_until(self, condition: Callable[[], bool]) -> None:
        """Run until the condition holds; it is checked after each timer and console line."""
        while not condition():
            if self._has_ended():
                raise Failed("code.py ended before the script did")
            self._step()
            if self._problem() or self._has_ended():
                self._wind_down()

    def _has_ended(self) -> bool:
        return self.console.code_done and not (self.code_may_end or self.tolerant)

    def _problem(self) -> str | None:
        return None if self.tolerant else self.console.problem

    def _wind_down(self) -> None:
        """Let the firmware finish its message, run finalisers and perhaps reload."""
        end = self.clock.now + WIND_DOWN_TIME
        while self.clock.now < end:
            self._step()
        if problem := self._problem():
            raise Failed(problem)

    def _step(self) -> None:
        try:
            self._advance()
        except bus.ResetRequested:
            self.restart("software")

    def _advance(self) -> None:
        if self._asleep:
            self.clock.sleep()
        else:
            self._asleep = self._cpu.run()
        self.clock.fire_due_timers()
        # The firmware sleeps with interrupts masked and unmasks them as it wakes.
        if self._cpu.pending_irqs and (self._asleep or not self._cpu.interrupts_masked()):
            self._cpu.take_interrupts()
            self._asleep = False

    def _on_console_text(self, address: int, length: int) -> None:
        text = self._cpu.read(address, length)
        self.console.write(text)
        if b"\n" in text:
            self.clock.set_timer("console line", self.clock.now)

    def _on_safe_mode(self, reason: int, _: int) -> None:
        message = f"safe mode (safe_mode_t reason {reason})"
        if not self.tolerant:
            raise Failed(message)
        self.log(message)

    def _on_time_limit(self) -> NoReturn:
        raise Failed(f"timed out in {self._cpu.location()}")
