"""The real badge behind the `Hardware` protocol of `ui/hardware.pyi`."""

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

from badge.keys import RELEASED
from badge.slot import TemporaryImports
from badge.speaker_lights import Lights, Speaker
from badge.store.drive import Drive
from badge.store.state import Store
from engine.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.serial_link import Link

# Left at the end of non-volatile memory for the next start. boot.py has a copy of the first.
HAND_OVER_MARK, STOP_MARK = b"Cnst", b"Cnsl"
_TICKS = (1 << 29) - 1  # the clock wraps to 0 after this
_BOUNCE_MS = 34  # contacts bounce for up to 25 ms, and are scanned only every few
_FASTEST_TAPS_MS = 100  # no thumb presses a button twice in less
_ALERT_MS = 2500  # for this long after a press, another is likely, so naps are short
_LOOKS_BEFORE_A_NAP = 8  # the port holds less than a line, and soon has room again


def _restart(mark: bytes = HAND_OVER_MARK) -> None:
    """Leave a mark for the next start, and reset the board without closing any file."""
    try:
        if microcontroller.nvm:
            microcontroller.nvm[-len(mark) :] = mark
        time.sleep(0.2)  # for the last output to leave the serial port
    finally:  # editors send Ctrl-C twice
        microcontroller.reset()


class Device:
    """The board's buttons, screen, sound, drive and USB port.

    The game runs inside `with device:`, so that an error or Ctrl-C cannot harm the drive.
    """

    def __init__(self) -> None:
        adapter = load("badge.boards." + board.board_id)
        self._buttons = adapter.Buttons()
        self._let_go: dict[int, int] = {}  # when each key was released, while it may yet bounce
        self._next_press: int | None = None  # a press that waits behind its key's release
        self._polled = self._pressed = supervisor.ticks_ms()  # the last empty poll; the last press
        self.heap_anchor: object = None  # see heap.py
        self.display = board.DISPLAY
        self.display.auto_refresh = False
        self.light = Lights(adapter.pixel_count).show
        speaker = Speaker()
        self.tone, self.amplify = speaker.tone, speaker.amplify
        self.collect = gc.collect
        self.ticks = supervisor.ticks_ms
        self.report = traceback.print_exception
        self.hand_over_drive = _restart
        self.store = Store(Drive("/", not storage.getmount("/").readonly))
        self._link: Link | None = None
        self._looks_left = 0
        if usb_cdc.data and supervisor.runtime.run_reason != supervisor.RunReason.STARTUP:
            usb_cdc.data.reset_input_buffer()  # forget what was asked while the game was stopped

    def next_event(self) -> int | None:
        """Return the oldest unread press or release, with contact bounce filtered out, or None.

        A press is reported at once. A release is held back for a moment, and if the key closes
        again in that time, neither counts. Where the adapter gives no `event_ticks`, an event is
        known only to lie between the last empty poll and now, and a press that may be real counts.
        """
        event, self._next_press = self._next_press, None
        buttons, let_go = self._buttons, self._let_go
        while event is None:
            buttons.event_ticks = None
            event = buttons.next_event()
            ticks, now = buttons.event_ticks, self.ticks()
            if event is None:
                for key in let_go:
                    if now - let_go[key] & _TICKS > _BOUNCE_MS:
                        del let_go[key]
                        return key + RELEASED
                self._polled = now
                break
            earliest, latest = (self._polled, now) if ticks is None else (ticks, ticks)
            if event >= RELEASED:
                let_go[event - RELEASED], event = earliest, None
            elif event not in let_go:
                self._pressed = earliest
            elif latest - let_go.pop(event) & _TICKS <= _BOUNCE_MS or (
                ticks is None and now - self._pressed & _TICKS < _FASTEST_TAPS_MS
            ):
                event = None
            else:
                self._pressed, self._next_press = earliest, event
                event += RELEASED
        return event

    def rest(self, most_ms: int) -> None:
        """Do a little of the serial port's work or, if it has none, sleep for a few ms."""
        if self._serve():
            self._looks_left = _LOOKS_BEFORE_A_NAP
        elif self._looks_left:
            self._looks_left -= 1
        elif most_ms:
            time.sleep(0.001 if self._polled - self._pressed & _TICKS < _ALERT_MS else 0.004)

    def _serve(self) -> bool:
        """Let the serial link do one step, and return whether it may have more to do at once.

        The link's code is in the heap only from a computer's first byte until it closes the port.
        """
        port = usb_cdc.data
        if not port:
            return False
        waiting = port.in_waiting
        try:
            if port.connected:
                if waiting and not self._link:
                    with TemporaryImports():
                        from badge.serial_link import Link
                    port.timeout = port.write_timeout = 0
                    self._link = Link(port, self.store, _restart)
                return self._link is not None and self._link.serve()
        except MemoryError:  # the game matters more, and the computer will ask again
            pass
        self._link = None
        if waiting:  # a request must not outlive the link, or the program that made it
            port.reset_input_buffer()
        return False

    def random_seed(self) -> int:
        """Return 32 bits from the chip's random number generator."""
        return int.from_bytes(os.urandom(4), "little")

    def usb_connected(self) -> bool:
        """Return whether the badge is plugged into a computer."""
        return supervisor.runtime.usb_connected

    def freshly_copied(self) -> bool:
        """Return whether the game cannot save because boot.py has not run since it was copied."""
        return usb_cdc.data is None and self.store.is_blocked()

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        """Show an error until Ctrl-C. Then reset the board, if the stored file has been written.

        Leaving Python would close that file, and closing it erases the folder's listing.
        """
        try:
            if isinstance(error, Exception):
                self.tone(0)
                self.display.root_group = displayio.CIRCUITPYTHON_TERMINAL
                self.display.auto_refresh = True
                self.display.brightness = 1
                try:
                    load("badge.verify_install").explain(error)
                except Exception:  # there may be no heap for it
                    self.report(error)
                    print("Press reset.")
                while True:  # CircuitPython's closing lines would scroll the message away
                    time.sleep(1)
        finally:
            if error and self.store.records and self.store.records.was_written:
                print("Canasta restarts to stop safely. Connect again for the console.")
                _restart(STOP_MARK)
