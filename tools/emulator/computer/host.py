"""The computer's USB socket: notices the badge, enumerates it, and finds its ports and drive."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tools.emulator.chip.clock import MILLISECOND
from tools.emulator.chip.usb import END_OF_RESET, IN, OUT, SUSPEND, WAKE_UP, UsbDevice
from tools.emulator.computer.cdc import SerialPort
from tools.emulator.computer.disk import Disk
from tools.emulator.computer.transfers import TO_COMPUTER, Pipes
from tools.emulator.tasks import Task, Tasks

SET_ADDRESS, GET_DESCRIPTOR, SET_CONFIGURATION = 5, 6, 9
DEVICE, CONFIGURATION, STRING, INTERFACE, ENDPOINT = 1, 2, 3, 4, 5
CDC_CONTROL, MASS_STORAGE = 0x02, 0x08
ENGLISH, LONGEST_DESCRIPTOR = 0x0409, 1023
DEBOUNCE_TIME, RESET_TIME = 100 * MILLISECOND, 20 * MILLISECOND
PORT_BY_LABEL = {"CDC control": "console", "CDC2 control": "data"}


@dataclass
class Interface:
    number: int
    kind: int
    label: int  # the index of a string
    endpoints: dict[int, int] = field(default_factory=dict)  # by bank


class Host:
    def __init__(self, device: UsbDevice, tasks: Tasks, log: Callable[[str], None]) -> None:
        self.plugged = False
        self.enumerated = False
        self.ports: dict[str, SerialPort] = {}
        self.disk: Disk | None = None
        self._device = device
        self._tasks = tasks
        self._log = log

    def plug(self) -> None:
        if not self.plugged:
            self.plugged = True
            self._tasks.start(self._attend())

    def unplug(self) -> None:
        self.plugged = False
        self._tasks.nudge()

    def _attend(self) -> Task[None]:
        while self.plugged:
            yield lambda: not self.plugged or self._device.is_attached()
            pipes = Pipes(self._device)
            self._tasks.start(self._enumerate(pipes))
            yield lambda: not self.plugged or not self._device.is_attached()
            self._device.signal(SUSPEND)  # all that the chip notices of a pulled cable
            if self.enumerated:
                self._log("usb: disconnected")
            pipes.connected = self.enumerated = False
            self.ports, self.disk = {}, None

    def _enumerate(self, pipes: Pipes) -> Task[None]:
        for delay, event in ((DEBOUNCE_TIME, WAKE_UP), (RESET_TIME, END_OF_RESET)):
            yield delay
            yield from pipes.wait(lambda: True)
            self._device.signal(event)
        yield RESET_TIME
        yield from pipes.control(0, SET_ADDRESS, 1, 0)
        yield from descriptor(pipes, DEVICE)
        interfaces = interfaces_in((yield from descriptor(pipes, CONFIGURATION)))
        yield from pipes.control(0, SET_CONFIGURATION, 1, 0)
        ports, disk = {}, None
        for place, interface in enumerate(interfaces):
            if interface.kind == CDC_CONTROL:
                label = yield from descriptor(pipes, STRING, interface.label, ENGLISH)
                name = PORT_BY_LABEL[label[2:].decode("utf-16-le").partition(" ")[2]]
                ports[name] = SerialPort(pipes, interface.number, interfaces[place + 1].endpoints)
            elif interface.kind == MASS_STORAGE:
                disk = Disk(pipes, interface.endpoints, self._log)
        yield from pipes.wait(lambda: True)
        self.ports, self.disk, self.enumerated = ports, disk, True
        self._log("usb: connected, with " + ", ".join([*ports, "drive" if disk else "no drive"]))
        for port in ports.values():
            self._tasks.start(port.serve())
        if disk:
            self._tasks.start(disk.watch())


def descriptor(pipes: Pipes, kind: int, index: int = 0, language: int = 0) -> Task[bytes]:
    value = kind << 8 | index
    return pipes.control(TO_COMPUTER, GET_DESCRIPTOR, value, language, length=LONGEST_DESCRIPTOR)


def interfaces_in(configuration: bytes) -> list[Interface]:
    interfaces = []
    while configuration:
        entry, configuration = configuration[: configuration[0]], configuration[configuration[0] :]
        if entry[1] == INTERFACE:
            interfaces.append(Interface(number=entry[2], kind=entry[5], label=entry[8]))
        elif entry[1] == ENDPOINT:
            interfaces[-1].endpoints[IN if entry[2] & TO_COMPUTER else OUT] = entry[2] & 0xF
    return interfaces
