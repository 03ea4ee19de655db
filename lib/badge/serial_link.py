"""The badge's end of the serial protocol (docs/scores.md). It never waits for the computer."""

from binascii import crc32

from badge.export import record_lines, score_lines
from badge.store.log import Log
from badge.store.troubles import NEWER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Protocol

    from badge.store.state import Store

    class Port(Protocol):
        """Reads and writes return at once, with what could be done."""

        def read(self, size: int) -> bytes | None: ...
        def write(self, data: bytes) -> int | None: ...


PROTOCOL = 1
CANCEL = 21  # Ctrl-U forgets the line so far
_PACKET = 64
_LONGEST_REQUEST = 40
_BACKSPACES = (8, 127)


def sealed(text: bytes) -> bytes:
    """A reply line: the text, a star, and the text's CRC-32 in hexadecimal."""
    return text + b"*%08x\r\n" % crc32(text)


class Link:
    def __init__(self, port: "Port", store: "Store", hand_over: "Callable[[], None]") -> None:
        self._port = port
        self._store = store
        self._hand_over = hand_over
        self._request = b""
        self._replies: Iterator[bytes] | None = None
        self._unsent = b""
        self._restarting = False

    def serve(self) -> bool:
        """Do a line's worth of work. True if there may be more to do at once."""
        typed = self._port.read(_PACKET) or b""
        for byte in typed:
            self._hear(byte)
        if len(typed) == _PACKET:  # a later request may be waiting, which would end this one
            return True
        if not self._unsent and self._replies:
            try:
                line = next(self._replies)
            except StopIteration:
                self._replies, line = None, b""
            if not line:
                return True
            self._unsent = sealed(line)
        sent = (self._port.write(self._unsent) or 0) if self._unsent else 0
        self._unsent = self._unsent[sent:]
        if self._restarting and not self._unsent:  # now: the computer may close the port at once
            self._restarting = False
            self._hand_over()
        return bool(typed or sent)

    def _hear(self, byte: int) -> None:
        if byte == CANCEL:
            self._request = b""
        elif byte in _BACKSPACES:
            self._request = self._request[:-1]
        elif byte not in (10, 13):
            if len(self._request) <= _LONGEST_REQUEST:
                self._request += bytes((byte if 32 <= byte < 127 else 63,))
        elif self._request:
            words = self._request.split() if len(self._request) <= _LONGEST_REQUEST else []
            # A new request ends the last reply, wherever it had got to.
            self._request, self._unsent, self._restarting = b"", b"\r\n", False
            tag = b"".join([b" " + word for word in words[1:]])
            self._replies = self._answer(words[0].upper() if words else b"", tag)

    def _answer(self, verb: bytes, tag: bytes) -> "Iterator[bytes]":
        """The first line repeats the request's tag, so a program can tell it from older replies."""
        if verb == b"HELLO":
            yield b"CANASTA %d" % PROTOCOL + tag
        elif verb == b"DRIVE":
            self._restarting = True
            yield b"RESTARTING" + tag
        elif verb not in (b"SCORES", b"RECORDS"):
            yield b"ERROR say HELLO, SCORES, RECORDS or DRIVE"
        elif self._store.trouble == NEWER:
            yield b"ERROR the stored file is from a newer version" + tag
        else:
            lines = score_lines if verb == b"SCORES" else record_lines
            yield from lines(Log(self._store), tag)
