"""The badge's end of the serial protocol, on ports that echo, and what it keeps in the heap."""

import sys

import pytest

from badge.serial_link import Link, sealed
from tests.test_store import stored_file
from tools import stored

# What a terminal gives back for CR and for LF, by its settings.
ECHOES = {
    "raw": (b"\r", b"\n"),
    "cooked": (b"\r\n", b"\r\n"),
    "visible CR": (b"^M", b"\r\n"),
    "visible CR and LF": (b"^M", b"^J"),
}
GAMES = 12


class EchoingPort:
    """Takes `room` bytes a write, and gives them back as a terminal would."""

    def __init__(self, echo, room):
        self.echo, self.room = dict(zip(b"\r\n", echo, strict=True)), room
        self.incoming = self.sent = b""

    def read(self, size):
        data, self.incoming = self.incoming[:size], self.incoming[size:]
        return data

    def write(self, data):
        data = data[: self.room]
        self.sent += data
        self.incoming += b"".join(self.echo.get(byte, bytes([byte])) for byte in data)
        return len(data)


@pytest.fixture(scope="module")
def store():
    return stored.opened(stored_file(GAMES))


@pytest.fixture(params=[(echo, room) for echo in ECHOES for room in (1, 7, 64, 999)], ids=str)
def port(request):
    echo, room = request.param
    return EchoingPort(ECHOES[echo], room)


def ask(link, port, typed):
    """The first word of each line that is sent before the link falls silent."""
    port.incoming, port.sent = port.incoming + typed, b""
    assert not all(link.serve() for _ in range(20_000)), "it never stops talking"
    return [line.replace(b"*", b" ").split()[0].decode() for line in port.sent.splitlines() if line]


def test_every_request_gets_its_reply_and_no_other(store, port):
    link = Link(port, store, lambda: None)
    for _ in range(2):
        assert ask(link, port, b"nonsense\n") == ["ERROR"]
        assert ask(link, port, b"SCORES\r\n") == ["BEGIN", *["GAME"] * GAMES, "END"]
        assert ask(link, port, b"RECORDS 7\n") == ["BEGIN", *["RECORD"] * GAMES, "END"]
        assert ask(link, port, b"HELLO DRIVE a*b\n") == ["CANASTA"]


def test_a_request_may_cut_into_a_reply_at_any_point(store, port):
    for steps in range(1, 40):
        link = Link(port, store, None)
        port.incoming += b"RECORDS\n"
        for _ in range(steps):
            link.serve()
        words = ask(link, port, b"\x15HELLO\n")
        assert words[-1] == "CANASTA" and "ERROR" not in words


def test_no_tail_of_its_own_line_is_taken_for_a_request(store, port):
    line = sealed(b"ERROR say HELLO, SCORES, RECORDS, LOG or DRIVE")
    for start in range(line.index(b"*") + 1):
        assert ask(Link(port, store, None), port, line[start:]) == []


def test_an_echo_that_loses_bytes_does_not_end_the_reply(store, port):
    link = Link(port, store, None)
    ask(link, port, b"HELLO\n")
    port.echo[ord("*")] = b""
    assert ask(link, port, b"SCORES\n") == ["BEGIN", *["GAME"] * GAMES, "END"]


def test_half_a_line_left_from_an_earlier_export_does_not_spoil_a_request(store, port):
    link = Link(port, store, None)
    assert ask(link, port, sealed(b"GAME 3 3 601") + b"GAME 4 4 6") == []
    assert ask(link, port, b"SCORES\n")[-1] == "END"


def test_the_export_is_loaded_only_for_its_reply(store, monkeypatch):
    monkeypatch.setattr("badge.slot.IS_BADGE", True)  # or nothing is dropped
    for name in ("badge.serial_link", "badge.export"):
        monkeypatch.delitem(sys.modules, name, raising=False)
        monkeypatch.delattr(name, raising=False)
    port = EchoingPort((b"", b""), 64)
    link = __import__("badge.serial_link").serial_link.Link(port, store, lambda: None)
    for request, last in (b"HELLO", "CANASTA"), (b"DRIVE", "RESTARTING"), (b"SCORES", "END"):
        assert ask(link, port, request + b"\n")[-1] == last
        assert "badge.export" not in sys.modules


def test_an_export_makes_way_for_the_coach_but_hello_is_answered(store, monkeypatch):
    port = EchoingPort(ECHOES["raw"], 999)
    link = Link(port, store, None)

    def reply_to(request, steps=100):
        port.incoming, port.sent = port.incoming + request, b""
        for _ in range(steps):
            link.serve()
        return port.sent

    assert b"RECORD 1 " in reply_to(b"RECORDS\r\n", 6)
    monkeypatch.setattr("badge.slot.Slot.is_full", True)
    assert reply_to(b"") == b""
    assert b"CANASTA 1" in reply_to(b"HELLO\r\n")
    assert reply_to(b"RECORDS\r\n").strip() == b""
    monkeypatch.undo()
    assert reply_to(b"").count(b"RECORD ") == GAMES
