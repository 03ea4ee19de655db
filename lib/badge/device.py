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
    from collections.abc import Callable, Sequence

    from badge.link import Link

# Marks at the end of nvm, each for the next start only. boot.py has its own copy of the first.
HAND_OVER_MARK, _STOP_MARK = b"Cnst", b"Cnsl"
_NAP_SECONDS = 0.004
_LOOKS_BEFORE_A_NAP = 8  # the port holds less than a line, and soon has room again
_LAST_WORDS_SECONDS = 0.2  # for them to leave the port before a restart


class UnknownBoardError(Exception):
    pass


def stop_was_asked() -> bool:
    nvm, length = microcontroller.nvm, len(_STOP_MARK)
    if not nvm or nvm[-length:] != _STOP_MARK:
        return False
    nvm[-length:] = b"\xff" * length
    return True


def _restart(mark: bytes) -> None:
    try:
        if microcontroller.nvm:
            microcontroller.nvm[-len(mark) :] = mark
        time.sleep(_LAST_WORDS_SECONDS)
    finally:  # editors send Ctrl-C twice
        microcontroller.reset()


def _load_adapter(path: "Sequence[str]") -> "tuple[Callable[[], int | None], int]":
    """The board's buttons and its number of lights. An adapter may use the owner's libraries."""
    name, ours = "badge.boards." + board.board_id, list(sys.path)
    sys.path.extend(path)
    try:
        adapter = __import__(name, None, None, ("Buttons",))
        return adapter.Buttons().next_event, adapter.pixel_count
    except ImportError as error:
        if name in str(error) and board.board_id not in ("pybadge", "pygamer"):
            raise UnknownBoardError(board.board_id) from None
        raise
    finally:
        sys.path[:] = ours


class Device:
    def __init__(self, adapter_path: "Sequence[str]" = ()) -> None:
        self.next_event, pixel_count = _load_adapter(adapter_path)
        self.display = board.DISPLAY
        self.display.auto_refresh = False
        self.light = Lights(pixel_count).show
        speaker = Speaker()
        self.tone, self.amplify = speaker.tone, speaker.amplify
        self.collect = gc.collect
        self.ticks = supervisor.ticks_ms
        self.store = Store(Drive("/", not storage.getmount("/").readonly))
        self._link: Link | None = None
        self._looks_left = 0
        if usb_cdc.data and supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
            usb_cdc.data.reset_input_buffer()  # what was asked of a stopped game has lapsed

    def rest(self, most_ms: int) -> None:
        if self._serve():
            self._looks_left = _LOOKS_BEFORE_A_NAP
        elif self._looks_left:
            self._looks_left -= 1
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
        _restart(HAND_OVER_MARK)

    def wait_to_be_stopped(self) -> None:
        """For Ctrl-C, if `stop` would take what was printed off the screen."""
        while self.store.records and self.store.records.was_written:
            time.sleep(1)

    def stop(self) -> None:
        """Leaving Python would close the stored file, and so erase the folder's listing."""
        if self.store.records and self.store.records.was_written:
            print("Canasta restarts to stop safely. Connect again for the console.")
            _restart(_STOP_MARK)

    def report(self, error: Exception) -> None:
        traceback.print_exception(error)
