"""The computer's transfers over one connection, from the badge's arrival until it leaves."""

import struct

from tools.emulator.chip.clock import MILLISECOND
from tools.emulator.chip.usb import IN, OUT, PACKET_BYTES, UsbDevice, is_short
from tools.emulator.tasks import Condition, Disconnected, Lock, Task

SETUP = struct.Struct("<BBHHH")
TO_COMPUTER = 0x80  # in a request's type and in an endpoint's address
TO_ENDPOINT, CLEAR_FEATURE = 0x02, 1
PACKET_TIME = MILLISECOND // 19  # the most that full speed allows


class Stalled(Exception):
    """The badge refused a transfer."""


class Pipes:
    def __init__(self, device: UsbDevice) -> None:
        self.connected = True
        self._device = device
        self._control_lock = Lock()

    def wait(self, condition: Condition) -> Task[None]:
        yield lambda: not self.connected or condition()
        if not self.connected:
            raise Disconnected

    def has_data(self, endpoint: int) -> bool:
        return self._device.is_ready(endpoint, IN)

    def has_room(self, endpoint: int) -> bool:
        return self._device.is_ready(endpoint, OUT)

    def read_some(self, endpoint: int) -> Task[bytes]:
        yield from self._wait_for_bank(endpoint, IN)
        data = self._device.take(endpoint)
        yield time_for(len(data))
        return data

    def write_some(self, endpoint: int, data: bytes) -> Task[int]:
        yield from self._wait_for_bank(endpoint, OUT)
        count = self._device.put(endpoint, data)
        yield time_for(count)
        return count

    def read(self, endpoint: int, length: int) -> Task[bytes]:
        data = b""
        while True:
            part = yield from self.read_some(endpoint)
            data += part
            if len(data) >= length or is_short(part):
                return data

    def write(self, endpoint: int, data: bytes) -> Task[None]:
        while data:
            data = data[(yield from self.write_some(endpoint, data)) :]

    def control(
        self, kind: int, request: int, value: int, index: int, data: bytes = b"", length: int = 0
    ) -> Task[bytes]:
        """A request that sends data, or that asks for up to length bytes."""
        setup = SETUP.pack(kind, request, value, index, length or len(data))
        return self._control_lock.hold(self._control(setup, data, length))

    def clear_stall(self, endpoint: int, bank: int) -> Task[bytes]:
        return self.control(TO_ENDPOINT, CLEAR_FEATURE, 0, endpoint | TO_COMPUTER * bank)

    def _control(self, setup: bytes, data: bytes, length: int) -> Task[bytes]:
        yield from self.wait(self._device.is_listening)
        self._device.put_setup(setup)
        yield PACKET_TIME
        if length:
            reply = yield from self.read(0, length)
            yield from self.write_some(0, b"")
            return reply
        yield from self.write(0, data)
        return (yield from self.read_some(0))

    def _wait_for_bank(self, endpoint: int, bank: int) -> Task[None]:
        device = self._device
        yield from self.wait(
            lambda: device.is_ready(endpoint, bank) or device.is_stalled(endpoint, bank)
        )
        if device.is_stalled(endpoint, bank):
            raise Stalled


def time_for(length: int) -> int:
    return max(1, -(-length // PACKET_BYTES)) * PACKET_TIME
