"""The real badge, as `ui/hardware.pyi` describes a machine."""

import gc
import os
import sys
import time
import traceback

import board
import microcontroller
import storage
import supervisor
import usb_cdc

from badge.drive import Drive
from badge.modules import drop_modules_since
from badge.parts import Lights, Speaker
from badge.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.link import Link

# boot.py looks for this at the end of nvm. It imports nothing of ours, so it has its own copy.
HAND_OVER_MARK = b"Cnst"
_NAP_SECONDS = 0.004
_LAST_WORDS_SECONDS = 0.2  # for the reply to leave the port before a restart


class UnknownBoardError(Exception):
    pass


class Device:
    def __init__(self) -> None:
        try:
            adapter = __import__("badge.boards." + board.board_id, None, None, ("Buttons",))
        except ImportError:
            raise UnknownBoardError(board.board_id) from None
        self.display = board.DISPLAY
        self.display.auto_refresh = False
        self.next_event = adapter.Buttons().next_event
        self.light = Lights(adapter.pixel_count).show
        self.tone = Speaker().tone
        self.collect = gc.collect
        self.ticks = supervisor.ticks_ms
        self.store = Store(Drive("/", not storage.getmount("/").readonly))
        self._link: Link | None = None

    def rest(self, most_ms: int) -> None:
        if not self._serve() and most_ms:
            time.sleep(_NAP_SECONDS)

    def _serve(self) -> bool:
        port = usb_cdc.data
        if not port or not port.connected:
            self.hang_up()
            return False
        try:
            if port.in_waiting and not self._link:
                self._link = self._open_link(port)
            return self._link is not None and self._link.serve()
        except MemoryError:  # the game matters more, and the computer will ask again
            self.hang_up()
            port.reset_input_buffer()
            return False

    def _open_link(self, port: "usb_cdc.Serial") -> "Link":
        """Its code takes heap only from a computer's first word until it hangs up."""
        kept = list(sys.modules)
        try:
            from badge.link import Link
        finally:
            drop_modules_since(kept)
        port.timeout = port.write_timeout = 0
        return Link(port, self.store, self.hand_over_drive)

    def hang_up(self) -> None:
        self._link = None

    def random_seed(self) -> int:
        return int.from_bytes(os.urandom(4), "little")

    def usb_connected(self) -> bool:
        return supervisor.runtime.usb_connected

    def freshly_copied(self) -> bool:
        return usb_cdc.data is None and self.store.is_blocked()

    def hand_over_drive(self) -> None:
        if microcontroller.nvm:
            microcontroller.nvm[-len(HAND_OVER_MARK) :] = HAND_OVER_MARK
        time.sleep(_LAST_WORDS_SECONDS)
        microcontroller.reset()

    def report(self, error: Exception) -> None:
        traceback.print_exception(error)
