"""One of the badge's serial ports, as the computer's driver runs it."""

import struct
from collections.abc import Callable

from tools.emulator.chip.usb import IN, OUT
from tools.emulator.computer.transfers import Pipes
from tools.emulator.tasks import Task

TO_INTERFACE, SET_LINE_CODING, SET_LINE_STATE = 0x21, 0x20, 0x22
LINE_CODING = struct.pack("<IBBB", 115200, 0, 0, 8)
DTR_AND_RTS = 0b11


class SerialPort:
    def __init__(self, pipes: Pipes, interface: int, endpoints: dict[int, int]) -> None:
        self.is_open = False
        self.unsent = bytearray()
        self.reader: Callable[[bytes], None] | None = None  # without one, nothing is read
        self._pipes = pipes
        self._interface = interface
        self._in, self._out = endpoints[IN], endpoints[OUT]

    def open(self) -> Task[None]:
        if not self.is_open:
            yield from self._request(SET_LINE_CODING, 0, LINE_CODING)
            yield from self._request(SET_LINE_STATE, DTR_AND_RTS)
            self.is_open = True

    def close(self) -> Task[None]:
        """Send what the badge has room for, forget the rest, and drop DTR."""
        self.reader = None
        yield from self._pipes.wait(lambda: not self._can_write())
        self.is_open = False
        self.unsent.clear()
        yield from self._request(SET_LINE_STATE, 0)

    def serve(self) -> Task[None]:
        while True:
            yield from self._pipes.wait(lambda: self._can_write() or self._can_read())
            if self._can_write():
                count = yield from self._pipes.write_some(self._out, bytes(self.unsent))
                del self.unsent[:count]
            if self._can_read():
                data = yield from self._pipes.read_some(self._in)
                if self.reader:
                    self.reader(data)

    def _can_write(self) -> bool:
        return self.is_open and bool(self.unsent) and self._pipes.has_room(self._out)

    def _can_read(self) -> bool:
        return self.is_open and self.reader is not None and self._pipes.has_data(self._in)

    def _request(self, request: int, value: int, data: bytes = b"") -> Task[bytes]:
        return self._pipes.control(TO_INTERFACE, request, value, self._interface, data)
