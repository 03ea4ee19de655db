"""The badge's drive as a USB disk: SCSI commands, and noticing the medium come and go."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from tools.emulator.chip.clock import MILLISECOND
from tools.emulator.chip.usb import IN, OUT
from tools.emulator.computer.transfers import TO_COMPUTER, Pipes, Stalled
from tools.emulator.drive import BLOCK
from tools.emulator.tasks import Lock, Task

COMMAND_WRAPPER, STATUS_BYTES = struct.Struct("<4sIIBBB16s"), 13
TRANSFER = struct.Struct(">BxIxHx")
READ, WRITE, MOST_BLOCKS = 0x28, 0x2A, 128
TEST_UNIT_READY = bytes(6)
SENSE_BYTES, MODE_BYTES, WRITE_PROTECTED = 18, 4, 0x80
REQUEST_SENSE = bytes([0x03, 0, 0, 0, SENSE_BYTES, 0])
MODE_SENSE = bytes([0x1A, 0, 0x3F, 0, MODE_BYTES, 0])
EJECT = bytes([0x1B, 0, 0, 0, 0b10, 0])
POLL_TIME = 500 * MILLISECOND


class Refused(Exception):
    """The badge failed a SCSI command."""


@dataclass(eq=False)
class Medium:
    """One appearance of the drive; a remount makes another."""

    writable: bool


class Disk:
    def __init__(self, pipes: Pipes, endpoints: dict[int, int], log: Callable[[str], None]) -> None:
        self.medium: Medium | None = None
        self.ejected = False
        self._pipes = pipes
        self._endpoints = endpoints
        self._log = log
        self._lock = Lock()

    def watch(self) -> Task[None]:
        while True:
            yield from self._lock.hold(self._look())
            yield POLL_TIME

    def read(self, first: int, count: int) -> Task[bytes]:
        data = b""
        for start in range(first, first + count, MOST_BLOCKS):
            blocks = min(MOST_BLOCKS, first + count - start)
            command = TRANSFER.pack(READ, start, blocks)
            data += yield from self._lock.hold(self._command(command, length=blocks * BLOCK))
        return data

    def write(self, first: int, data: bytes) -> Task[None]:
        for at in range(0, len(data), MOST_BLOCKS * BLOCK):
            part = data[at : at + MOST_BLOCKS * BLOCK]
            command = TRANSFER.pack(WRITE, first + at // BLOCK, len(part) // BLOCK)
            yield from self._lock.hold(self._command(command, part))

    def eject(self) -> Task[None]:
        yield from self._lock.hold(self._command(EJECT))
        self.medium, self.ejected = None, True
        self._log("drive: ejected")

    def _look(self) -> Task[None]:
        try:
            yield from self._command(TEST_UNIT_READY)
            if not self.medium:
                mode = yield from self._command(MODE_SENSE, length=MODE_BYTES)
                self.medium, self.ejected = Medium(not mode[2] & WRITE_PROTECTED), False
                self._log("drive: " + ("writable" if self.medium.writable else "read-only"))
        except Refused:
            if self.medium:
                self._log("drive: gone")
            self.medium = None

    def _command(self, command: bytes, data: bytes = b"", length: int = 0) -> Task[bytes]:
        passed, reply = yield from self._exchange(command, data, length)
        if not passed:
            _, sense = yield from self._exchange(REQUEST_SENSE, b"", SENSE_BYTES)
            raise Refused(f"SCSI command {command[0]:#04x} failed with sense {sense.hex()}")
        return reply

    def _exchange(self, command: bytes, data: bytes, length: int) -> Task[tuple[bool, bytes]]:
        pipes, endpoints, reply = self._pipes, self._endpoints, b""
        bank = IN if length else OUT
        fields = (length or len(data), TO_COMPUTER * bank, 0, len(command), command)
        yield from pipes.write(endpoints[OUT], COMMAND_WRAPPER.pack(b"USBC", 0, *fields))
        try:
            yield from pipes.write(endpoints[OUT], data)
            if length:
                reply = yield from pipes.read(endpoints[IN], length)
        except Stalled:
            yield from pipes.clear_stall(endpoints[bank], bank)
        try:
            status = yield from pipes.read(endpoints[IN], STATUS_BYTES)
        except Stalled:
            yield from pipes.clear_stall(endpoints[IN], IN)
            status = yield from pipes.read(endpoints[IN], STATUS_BYTES)
        return status[-1] == 0, reply
