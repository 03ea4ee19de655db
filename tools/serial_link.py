"""The computer's end of the serial protocol: finding a badge, asking, and checking its lines."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import serial
from adafruit_board_toolkit.circuitpython_serial import data_comports

from badge.serial_link import CANCEL, PROTOCOL, sealed
from tools import CommandError
from tools.drive.firmware import describe_usb_firmware

SILENCE_SECONDS = 4.0  # longer than the bots ever keep the badge busy
_LONGEST_LINE = 4096
_NO_BADGE = (
    "no badge found. Switch it on, connect it with a USB data cable, and press reset once if "
    "the game was only just copied. Or name its data port with --port."
)
_NO_PERMISSION = (
    "no permission to open {}. On Linux, add yourself to the port's group "
    "(sudo usermod -aG dialout $USER) and log in again."
)
_BUSY = "{} is busy. Close the program that has it open (a serial terminal, Mu or Thonny)."


class GarbledError(Exception):
    """A reply was damaged or incomplete. Asking again may work."""


class UnknownVerbError(GarbledError):
    """The badge runs a release that does not know this request."""


class Badge:
    """An open serial connection to a running game."""

    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self._received = b""

    def ask(self, verb: str) -> str:
        """Send a request and return the first line of its reply, skipping any older replies."""
        tag = " " + secrets.token_hex(4)
        self._port.write(bytes((CANCEL,)) + f"{verb}{tag}\n".encode())
        deadline = time.monotonic() + SILENCE_SECONDS
        while True:
            text = _checked_text(self._read_line(deadline))
            if text and text.startswith("ERROR say") and verb != "HELLO":  # every badge knows it
                raise UnknownVerbError(f"the badge does not know {verb}")
            if text and text.endswith(tag):
                if text.startswith("ERROR "):
                    raise CommandError("the badge says: " + text.removesuffix(tag)[6:])
                return text.removesuffix(tag)

    def next_line(self) -> str:
        """Return the reply's next line, or raise GarbledError if it is damaged or late."""
        text = _checked_text(self._read_line(time.monotonic() + SILENCE_SECONDS))
        if text is None:
            raise GarbledError("a line failed its checksum")
        return text

    def _read_line(self, deadline: float) -> bytes:
        """Return the next line that is not blank, or raise GarbledError at the deadline."""
        while time.monotonic() < deadline:
            line, ended, rest = self._received.partition(b"\n")
            if ended:
                self._received = rest
                if line.strip():
                    return line + ended
            else:
                self._received = line[-_LONGEST_LINE:] + self._port.read(
                    max(1, self._port.in_waiting)
                )
        raise GarbledError("the badge stopped answering")


def _checked_text(line: bytes) -> str | None:
    """Return a reply line's text without its checksum, or None if the checksum is wrong."""
    text = line.rpartition(b"*")[0]
    return text.decode("ascii", "replace") if sealed(text) == line else None


@contextmanager
def connect(path: str | None, uid: str | None = None) -> Iterator[Badge]:
    """Open the badge on the port `path`, or else the only one that answers, and yield it.

    With `uid`, a port that is known to be another board's is refused.
    """
    with ExitStack() as stack:
        answering: dict[str, Badge] = {}
        failure = None
        for candidate in _candidate_ports(path, uid):
            try:
                answering[candidate] = _greet(stack.enter_context(_open(candidate)))
            except CommandError as error:
                failure = error
        if not answering:
            raise failure or CommandError(describe_usb_firmware() or _NO_BADGE)
        if len(answering) > 1:
            uids = _uids_by_port()
            listed = (f"\n  {each}  (UID {uids.get(each) or 'unknown'})" for each in answering)
            raise CommandError("several badges answer. Name one with --port:" + "".join(listed))
        [(chosen, badge)] = answering.items()
        with _reporting_disconnection(chosen):
            yield badge


def _uids_by_port() -> dict[str, str | None]:
    """Return each data port with its board's UID, which is the USB serial number."""
    return {port.device: (port.serial_number or "").upper() or None for port in data_comports()}


def _candidate_ports(path: str | None, uid: str | None) -> list[str]:
    """Return the ports to try: the named one, or those that could be this board's."""
    if not uid:
        return [path] if path else [port.device for port in data_comports()]
    uids = _uids_by_port()
    if path:
        found = uids.get(path) or uids.get(os.path.realpath(path))
        if found and found != uid:
            raise CommandError(f"{path} belongs to another board: its UID is {found}, not {uid}")
        return [path]
    matching = [port for port in uids if uids[port] == uid]
    candidates = matching or [port for port in uids if not uids[port]]
    if uids and not candidates:
        raise CommandError(f"no data port belongs to the board with UID {uid}")
    return candidates


@contextmanager
def _reporting_disconnection(path: str) -> Iterator[None]:
    """Turn a failure of the port into a CommandError that says to check the cable."""
    try:
        yield
    except (serial.SerialException, OSError) as error:
        raise CommandError(f"lost {path} ({error}). Check the cable and try again.") from None


def _open(path: str) -> serial.Serial:
    """Open a serial port, or raise CommandError with the cause and the remedy."""
    try:
        return serial.Serial(path, timeout=0.1, write_timeout=SILENCE_SECONDS, exclusive=True)
    except (serial.SerialException, ValueError) as error:
        code = getattr(error, "errno", None)
        # Windows reports a port that is in use as "access denied".
        if code in (errno.EBUSY, errno.EAGAIN) or (
            sys.platform == "win32" and "Permission" in str(error)
        ):
            raise CommandError(_BUSY.format(path)) from None
        if code in (errno.EACCES, errno.EPERM):
            raise CommandError(_NO_PERMISSION.format(path)) from None
        raise CommandError(
            f"cannot open {path} as a serial port. Check the name and the cable, "
            "or leave out --port to search."
        ) from None


def _greet(port: serial.Serial) -> Badge:
    """Check with HELLO that the game is on this port and speaks our protocol. Returns the badge."""
    badge = Badge(port)
    for _ in range(2):
        with _reporting_disconnection(str(port.port)), suppress(GarbledError):
            if badge.ask("HELLO") != f"CANASTA {PROTOCOL}":
                raise CommandError("the badge runs a newer Canasta: update this command to match")
            return badge
    raise CommandError(
        f"the game does not answer on {port.port}. Check that it is running, and that this "
        "is the badge's second (data) port, not its console."
    )
