"""A pseudo-terminal in place of the badge's USB data port."""

import os
import sys

from tools import CommandError


class PseudoTerminal:
    def __init__(self) -> None:
        if sys.platform == "win32":
            raise CommandError("--serial needs Linux or macOS; use `canasta scores --file` here")
        import tty

        # The far end is held open too, so that programs may come and go.
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path = os.ttyname(self._far)

    def read(self, size: int) -> bytes:
        try:
            return os.read(self._near, size)
        except BlockingIOError:
            return b""

    def write(self, data: bytes) -> int:
        try:
            return os.write(self._near, data)
        except BlockingIOError:
            return 0

    def close(self) -> None:
        os.close(self._near)
        os.close(self._far)
