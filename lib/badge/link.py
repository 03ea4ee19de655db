"""The badge's end of the serial protocol (docs/scores.md). It never waits for the computer."""

from binascii import crc32

from badge.log import Log
from badge.troubles import NEWER
from engine.rules import OPTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Protocol

    from badge.store import Store

    class Port(Protocol):
        """Reads and writes return at once, with what could be done."""

        def read(self, size: int) -> bytes | None: ...
        def write(self, data: bytes) -> int | None: ...


PROTOCOL = 1
CANCEL = 21  # Ctrl-U forgets the line so far
_LONGEST_REQUEST = 40
_BACKSPACES = (8, 127)


def sealed(text: str) -> bytes:
    """A reply line: the text, a star, and the text's CRC-32 in hexadecimal."""
    data = text.encode()
    return data + f"*{crc32(data):08x}\r\n".encode()


def game_line(log: Log, number: int) -> str:
    result = log.result(number)
    if result is None:
        return f"DAMAGED {number}"
    rules = result.rules
    options = [rules.players, rules.sides] + [int(getattr(rules, name)) for name in OPTIONS]
    lists = [",".join(map(str, values)) for values in (options, result.seats, result.history)]
    return f"GAME {number} {result.seed} {result.seconds} {rules.preset} " + " ".join(lists)


class Link:
    def __init__(self, port: "Port", store: "Store", hand_over: "Callable[[], None]") -> None:
        self._port = port
        self._store = store
        self._hand_over = hand_over
        self._request = b""
        self._replies: Iterator[str] | None = None
        self._unsent = b""

    def serve(self) -> bool:
        """Do a line's worth of work. True if there may be more to do at once."""
        typed = self._port.read(64) or b""
        for byte in typed:
            self._hear(byte)
        if not self._unsent and self._replies:
            try:
                self._unsent = sealed(next(self._replies))
            except StopIteration:
                self._replies = None
        sent = (self._port.write(self._unsent) or 0) if self._unsent else 0
        self._unsent = self._unsent[sent:]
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
            words = self._request.decode().split() if len(self._request) <= _LONGEST_REQUEST else []
            # A new request ends the last reply, wherever it had got to.
            self._request, self._unsent = b"", b"\r\n"
            self._replies = self._answer(words[0].upper() if words else "", words[1:])

    def _answer(self, verb: str, tag: list[str]) -> "Iterator[str]":
        """The first line repeats the request's tag, so a program can tell it from older replies."""
        store = self._store
        if verb == "HELLO":
            yield " ".join([f"CANASTA {PROTOCOL}"] + tag)
        elif verb == "SCORES" and store.trouble == NEWER:
            yield " ".join(["ERROR the stored file is from a newer version"] + tag)
        elif verb == "SCORES":
            log = Log(store)
            numbers = log.numbers()
            yield " ".join([f"BEGIN {len(numbers)}"] + tag)
            for number in numbers:
                yield game_line(log, number)
            yield "END"
        elif verb == "DRIVE":
            yield " ".join(["RESTARTING"] + tag)
            self._hand_over()
        else:
            yield "ERROR say HELLO, SCORES or DRIVE"
