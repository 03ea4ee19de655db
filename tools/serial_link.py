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
    """A reply was damaged or stopped short. Asking again may work."""


class UnknownVerbError(GarbledError):
    """The badge's release is older than the request."""


class Badge:
    def __init__(self, port: serial.Serial) -> None:
        self._port = port
        self._heard = b""

    def ask(self, verb: str) -> str:
        """The first line of the reply. Whatever was typed or sent before it is passed over."""
        tag = " " + secrets.token_hex(4)
        self._port.write(bytes((CANCEL,)) + f"{verb}{tag}\n".encode())
        deadline = time.monotonic() + SILENCE_SECONDS
        while True:
            text = _unsealed(self._line(deadline))
            if text and text.startswith("ERROR say") and verb != "HELLO":  # which follows junk
                raise UnknownVerbError(f"the badge does not know {verb}")
            if text and text.endswith(tag):
                if text.startswith("ERROR "):
                    raise CommandError("the badge says: " + text.removesuffix(tag)[6:])
                return text.removesuffix(tag)

    def next_line(self) -> str:
        text = _unsealed(self._line(time.monotonic() + SILENCE_SECONDS))
        if text is None:
            raise GarbledError("a line failed its checksum")
        return text

    def _line(self, deadline: float) -> bytes:
        while time.monotonic() < deadline:
            line, ended, rest = self._heard.partition(b"\n")
            if ended:
                self._heard = rest
                if line.strip():
                    return line + ended
            else:
                self._heard = line[-_LONGEST_LINE:] + self._port.read(max(1, self._port.in_waiting))
        raise GarbledError("the badge stopped answering")


def _unsealed(line: bytes) -> str | None:
    text = line.rpartition(b"*")[0]
    return text.decode("ascii", "replace") if sealed(text) == line else None


@contextmanager
def connect(path: str | None, uid: str | None = None) -> Iterator[Badge]:
    """The badge on `path`, or the only one that answers. With `uid`, no other board will do."""
    with ExitStack() as stack:
        answering: dict[str, Badge] = {}
        failure = CommandError(_NO_BADGE)
        for candidate in _candidates(path, uid):
            try:
                answering[candidate] = _greet(stack.enter_context(_open(candidate)))
            except CommandError as error:
                failure = error
        if not answering:
            raise failure
        if len(answering) > 1:
            uids = _uids_by_port()
            listed = (f"\n  {each}  (UID {uids.get(each) or 'unknown'})" for each in answering)
            raise CommandError("several badges answer. Name one with --port:" + "".join(listed))
        [(chosen, badge)] = answering.items()
        with _watching(chosen):
            yield badge


def _uids_by_port() -> dict[str, str | None]:
    """A board's USB serial number is its UID."""
    return {port.device: (port.serial_number or "").upper() or None for port in data_comports()}


def _candidates(path: str | None, uid: str | None) -> list[str]:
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
def _watching(path: str) -> Iterator[None]:
    try:
        yield
    except (serial.SerialException, OSError) as error:
        raise CommandError(f"lost {path} ({error}). Check the cable and try again.") from None


def _open(path: str) -> serial.Serial:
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
    badge = Badge(port)
    for _ in range(2):
        with _watching(str(port.port)), suppress(GarbledError):
            if badge.ask("HELLO") != f"CANASTA {PROTOCOL}":
                raise CommandError("the badge runs a newer Canasta: update this command to match")
            return badge
    raise CommandError(
        f"the game does not answer on {port.port}. Check that it is running, and that this "
        "is the badge's second (data) port, not its console."
    )
