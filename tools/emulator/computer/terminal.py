"""A pseudo-terminal that stands for one of the badge's serial ports."""

import contextlib
import os
import select
import tty
from pathlib import Path

from tools.emulator.computer.cdc import SerialPort
from tools.emulator.tasks import Task

BUFFER_BYTES = 4096  # each way, beyond what the terminal itself holds


class Terminal:
    def __init__(self, port: SerialPort, link: Path) -> None:
        self.port = port
        self._link = link
        self._in_use = False
        self._undelivered = bytearray()
        self._master, slave = os.openpty()
        tty.setraw(slave)
        link.symlink_to(os.ttyname(slave))
        os.close(slave)
        os.set_blocking(self._master, False)
        self._poll = select.poll()
        self._poll.register(self._master, select.POLLIN)

    def pump(self) -> Task[None]:
        """Pass bytes both ways. DTR is high while any program has the terminal open."""
        events = sum(event for _, event in self._poll.poll(0))
        typed, held = events & select.POLLIN, not events & select.POLLHUP
        if (typed or held) and not self._in_use:
            self._in_use = True
            yield from self.port.open()
        if not self._in_use:
            return
        if typed and (len(self.port.unsent) < BUFFER_BYTES or not held):
            with contextlib.suppress(OSError):  # the program may just have flushed it
                self.port.unsent += os.read(self._master, BUFFER_BYTES)
        elif not held:
            self._in_use = False
            self._undelivered.clear()
            yield from self.port.close()
            return
        if self._undelivered:
            with contextlib.suppress(BlockingIOError):
                del self._undelivered[: os.write(self._master, self._undelivered)]
        has_room = len(self._undelivered) < BUFFER_BYTES
        self.port.reader = self._undelivered.extend if has_room else None

    def is_in_use(self) -> bool:
        return self._in_use

    def remove(self) -> None:
        """A program that has it open gets errors from now on, as from a pulled cable."""
        self._link.unlink()
        os.close(self._master)
