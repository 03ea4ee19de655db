"""The badge's end of the serial protocol (docs/scores.md). It never waits for the computer."""

from binascii import crc32

from badge.slot import Slot, TemporaryImports
from badge.store.troubles import NEWER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Protocol

    from badge.store.state import Store

    class Port(Protocol):
        """A serial port whose reads and writes return at once, with as much as could be done."""

        def read(self, size: int) -> bytes | None: ...
        def write(self, data: bytes) -> int | None: ...


PROTOCOL = 1
CANCEL = 21  # Ctrl-U forgets the line so far
_PACKET = 64
_LONGEST_REQUEST = 40
_BACKSPACES = (8, 127)
_VERBS = (b"HELLO", b"SCORES", b"RECORDS", b"LOG", b"DRIVE")
_STAR = 42
_SEAL = 9  # the length of a star and a checksum


def sealed(text: bytes) -> bytes:
    """Return a reply line: the text, a star, the text's CRC-32 in hexadecimal, and CR LF."""
    return text + b"*%08x\r\n" % crc32(text)


class Link:
    """Reads requests from a port and sends the replies, a little at each call of `serve`.

    A port may echo the replies back. The link knows its own lines by their checksums.
    """

    def __init__(self, port: "Port", store: "Store", hand_over: "Callable[[], None]") -> None:
        self._port = port
        self._store = store
        self._hand_over = hand_over
        self._line = b""  # the end of what has been heard since the last line ended
        self._replies: Iterator[bytes] | None = None
        self._unsent = b""
        self._last_sent = self._last_echoed = b""  # the checksums of those lines
        self._restarting = self._is_exporting = False

    def serve(self) -> bool:
        """Read a packet and send up to a line. Return whether there may be more to do at once."""
        if self._is_exporting and Slot.is_full:  # the coach needs its heap; the computer asks again
            self._replies, self._is_exporting = None, False
        typed = self._port.read(_PACKET) or b""
        is_in_an_echo = self._echo_is_due() or len(self._line) > _LONGEST_REQUEST
        if is_in_an_echo and typed.strip().split(b" ")[0].upper() in _VERBS:
            self._line = b""  # a request has cut into an echoed line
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
            self._last_sent = self._unsent[-_SEAL - 1 : -2]
        sent = (self._port.write(self._unsent) or 0) if self._unsent else 0
        self._unsent = self._unsent[sent:]
        if self._restarting and not self._unsent:  # now: the computer may close the port at once
            self._restarting = False
            self._hand_over()
        return bool(typed or sent)

    def _echo_is_due(self) -> bool:
        """Return whether the port echoes, and has yet to give back all that was sent."""
        return self._last_echoed not in (b"", self._last_sent)

    def _hear(self, byte: int) -> None:
        """Add a byte to the line being heard. At its end, start the reply, unless it is an echo."""
        line, self._line = self._line, b""
        if byte in _BACKSPACES:
            self._line = line[:-1]
        elif byte == CANCEL:
            if self._replies and b"*" in line:  # it cut into an echoed checksum
                self._last_echoed = line
        elif byte not in (10, 13):
            line = line[-_LONGEST_REQUEST:] + bytes((byte if 32 <= byte < 127 else 63,))
            has_star = len(line) >= _SEAL and line[-_SEAL] == _STAR
            if has_star and not line[1 - _SEAL :].strip(b"0123456789abcdef"):
                self._last_echoed = line[1 - _SEAL :]
            elif line not in (b"^M", b"^J"):  # as a terminal may echo CR and LF
                self._line = line
        elif line:
            words = line.split() if len(line) <= _LONGEST_REQUEST else []
            verb = words[0].upper() if words else b""
            if verb in _VERBS or not self._echo_is_due():
                # A request ends the last reply. The line being sent is finished, so that its echo
                # has a checksum, unless it promises a restart.
                if self._restarting or not self._unsent:
                    self._unsent, self._restarting = b"\r\n", False
                self._is_exporting = False
                self._replies = self._answer(verb, b"".join([b" " + word for word in words[1:]]))

    def _answer(self, verb: bytes, tag: bytes) -> "Iterator[bytes]":
        """Yield a reply's lines. The first ends with the request's tag, to tell replies apart."""
        if verb == b"HELLO":
            yield b"CANASTA %d" % PROTOCOL + tag
        elif verb == b"DRIVE":
            self._restarting = True
            yield b"RESTARTING" + tag
        elif verb not in _VERBS:
            yield b"ERROR say HELLO, SCORES, RECORDS, LOG or DRIVE"
        elif self._store.trouble == NEWER:
            yield b"ERROR the stored file is from a newer version" + tag
        else:
            while Slot.is_full:
                yield b""
            self._is_exporting = True
            with TemporaryImports():  # only this reply keeps their code in the heap
                from badge.export import reply_lines
                from badge.store.log import Log
            yield from reply_lines(verb, Log(self._store), tag)
            self._is_exporting = False
