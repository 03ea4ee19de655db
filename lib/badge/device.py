"""The real badge, as `ui/hardware.pyi` describes a machine."""

import gc
import os
import time
import traceback

import board
import displayio
import microcontroller
import storage
import supervisor
import usb_cdc

from badge.slot import TemporaryImports
from badge.speaker_lights import Lights, Speaker
from badge.store.drive import Drive
from badge.store.state import Store
from engine.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.serial_link import Link

# Marks at the end of nvm, each for the next start only. boot.py has its own copy of the first.
HAND_OVER_MARK, STOP_MARK = b"Cnst", b"Cnsl"
_NAP_SECONDS, _SHORT_NAP_SECONDS = 0.004, 0.001
_SHORT_NAPS = 2000  # after a press, for another is likely
_LOOKS_BEFORE_A_NAP = 8  # the port holds less than a line, and soon has room again
_LAST_WORDS_SECONDS = 0.2  # for them to leave the port before a restart


def _restart(mark: bytes) -> None:
    try:
        if microcontroller.nvm:
            microcontroller.nvm[-len(mark) :] = mark
        time.sleep(_LAST_WORDS_SECONDS)
    finally:  # editors send Ctrl-C twice
        microcontroller.reset()


class Device:
    """The game runs inside `with device:`, which sees to it that stopping harms nothing."""

    def __init__(self) -> None:
        adapter = load("badge.boards." + board.board_id)
        self._next_event = adapter.Buttons().next_event
        self.heap_anchor: object = None  # see memory.py
        self.display = board.DISPLAY
        self.display.auto_refresh = False
        self.light = Lights(adapter.pixel_count).show
        speaker = Speaker()
        self.tone, self.amplify = speaker.tone, speaker.amplify
        self.collect = gc.collect
        self.ticks = supervisor.ticks_ms
        self.store = Store(Drive("/", not storage.getmount("/").readonly))
        self._link: Link | None = None
        self._looks_left = self._short_naps = 0
        if usb_cdc.data and supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
            usb_cdc.data.reset_input_buffer()  # what was asked of a stopped game has lapsed

    def next_event(self) -> int | None:
        event: int | None = self._next_event()
        if event is not None:
            self._short_naps = _SHORT_NAPS
        return event

    def rest(self, most_ms: int) -> None:
        if self._serve():
            self._looks_left = _LOOKS_BEFORE_A_NAP
        elif self._looks_left:
            self._looks_left -= 1
        elif most_ms and self._short_naps:
            self._short_naps -= 1
            time.sleep(_SHORT_NAP_SECONDS)
        elif most_ms:
            time.sleep(_NAP_SECONDS)

    def _serve(self) -> bool:
        port = usb_cdc.data
        if not port:
            return False
        waiting = port.in_waiting
        if not port.connected:
            self.hang_up()
            if waiting:  # a request must not outlive the program that made it
                port.reset_input_buffer()
            return False
        try:
            if waiting and not self._link:
                self._link = self._open_link(port)
            return self._link is not None and self._link.serve()
        except MemoryError:  # the game matters more, and the computer will ask again
            self.hang_up()
            port.reset_input_buffer()
            return False

    def _open_link(self, port: "usb_cdc.Serial") -> "Link":
        """Its code takes heap only from a computer's first word until it hangs up."""
        with TemporaryImports():
            from badge.serial_link import Link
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
        _restart(HAND_OVER_MARK)

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        """Leaving Python would close the stored file, and so erase the folder's listing."""
        must_restart = self.store.records and self.store.records.was_written
        try:
            if isinstance(error, Exception):
                self.display.root_group = displayio.CIRCUITPYTHON_TERMINAL
                self.display.auto_refresh = True
                from badge.verify_install import explain

                explain(error)
                while must_restart:  # until Ctrl-C, so that the message can be read
                    time.sleep(1)
        finally:
            if must_restart:
                print("Canasta restarts to stop safely. Connect again for the console.")
                _restart(STOP_MARK)
        return isinstance(error, Exception)

    def report(self, error: Exception) -> None:
        traceback.print_exception(error)
