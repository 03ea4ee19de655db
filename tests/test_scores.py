"""The serial link and `canasta scores`, through real pseudo-terminals and pyserial."""

import csv
import io
import json
import re
import subprocess
import sys
import threading
import time
import zlib
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from PIL import Image

from badge.serial_link import Link, sealed
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.records import BLOCK, FILE_NAME, log_block
from badge.store.state import Store
from engine.game import ABANDONED, HINTED, REPLAYED, STOOD_IN, Game
from engine.games import rules_for
from engine.games.canasta.rules import Rules
from engine.saves.write import pack_result
from engine.seating import KIND_AT_LEVEL
from tests.playing import finished_game
from tools import serial_link
from tools.cli import main
from tools.scores.plot import draw
from tools.scores.sources import from_file
from tools.scores.table import as_table
from tools.simulator.folder import FolderDrive
from tools.simulator.serial_port import PseudoTerminal

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
HOUSE = Rules("classic", 6, 3)
HOUSE.change("play_on", False)
GAMES = [finished_game(1), finished_game(2, HOUSE)]


@pytest.fixture
def store(tmp_path):
    with closing(FolderDrive(tmp_path)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        drive.sync = lambda: None
        for game in GAMES * 250:
            Log(store).add(pack_result(game))
        yield store


@pytest.fixture
def scores(capsysbinary):
    def run(*arguments):
        status = main(["scores", *map(str, arguments)])
        printed = capsysbinary.readouterr()
        return SimpleNamespace(status=status, out=printed.out.decode(), err=printed.err.decode())

    return run


@contextmanager
def badge_on(port, store, hand_over=None):
    link, stop = Link(port, store, hand_over), threading.Event()

    def serve():
        while not stop.is_set():
            if not link.serve():
                time.sleep(0.001)

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield port.path
    finally:
        stop.set()
        thread.join()
        port.close()


class TypedPort:
    """Takes `room` bytes a write, as a USB buffer does."""

    def __init__(self, typed, room=7):
        self.typed, self.sent, self.room = io.BytesIO(typed), b"", room
        self.read = self.typed.read

    def write(self, data):
        self.sent += data[: self.room]
        return len(data[: self.room])


def replies(store, typed):
    port = TypedPort(typed)
    link = Link(port, store, None)
    while link.serve():
        pass
    lines = [line.rpartition(b"*") for line in port.sent.split(b"\r\n") if line]
    assert all(int(crc, 16) == zlib.crc32(text) for text, _, crc in lines[-1:])
    return [text.decode() for text, _, _ in lines]


def test_a_terminal_program_can_use_the_protocol(store):
    assert replies(store, b"helx\x7flo\r") == ["CANASTA 1"]
    assert replies(store, b"AT+GCAP\r")[0].startswith("ERROR")
    assert replies(store, b"HELLO " + b"\xff" * 5000 + b"\r")[0].startswith("ERROR")
    lines = replies(store, b"SCORES\r\n")
    history = ",".join(map(str, GAMES[0].history))
    assert lines[1] == f"GAME 1 1 601 badge 4,2,15,1,2,5000,1,0,0,0,0,0,0 0,2,2,2 {history}"
    assert (lines[0], len(lines), lines[-1]) == ("BEGIN 500", 502, "END")


def test_a_host_that_does_not_read_costs_the_badge_nothing(store):
    link = Link(TypedPort(b"SCORES\n", room=0), store, None)
    assert [link.serve() for _ in range(3)] == [True, False, False]


def test_the_badge_restarts_in_the_same_step_that_says_so(store):
    port, said = TypedPort(b"DRIVE\n"), []
    link = Link(port, store, lambda: said.append(port.sent))
    while sealed(b"RESTARTING") not in port.sent:
        assert not said
        link.serve()
    assert said == [port.sent]


def test_an_unread_drive_gives_way_to_any_later_request(store):
    assert replies(store, b"DRIVE\n" + b"\r" * 300 + b"HELLO\n") == ["CANASTA 1"]


def test_json_has_every_hand_and_total(store, scores, tmp_path):
    games = json.loads(scores("--file", tmp_path / FILE_NAME, "--format", "json").out)
    assert [game["number"] for game in games] == list(range(1, 501))
    for logged, game in zip(games, GAMES, strict=False):
        assert [score for hand in logged["hands"] for score in hand["scores"]] == list(game.history)
        assert (logged["totals"], logged["winner"]) == (game.totals(), game.winner())
    assert (games[1]["house_rules"], games[1]["options"]["play_on"]) == (["play_on"], False)


def test_csv_has_a_row_per_game_or_per_hand(store, scores, tmp_path):
    def rows(*more):
        text = scores("--file", tmp_path, "--format", "csv", *more).out
        return list(csv.DictReader(io.StringIO(text, newline="")))

    games, hands = rows(), rows("--hands")
    assert (len(games), games[0]["total_2"]) == (500, "")
    assert [int(games[1][f"total_{side}"]) for side in range(3)] == GAMES[1].totals()
    assert len(hands) == 250 * sum(game.hands_played() for game in GAMES)
    assert hands[-1]["total_2"] == games[-1]["total_2"]


def test_the_table_the_file_and_the_chart(store, scores, tmp_path):
    out, plot = tmp_path / "out.txt", tmp_path / "chart.png"
    assert scores("--file", tmp_path, "--out", out, "--plot", plot).out == ""
    assert f"Won {250 * sum(game.winner() == 0 for game in GAMES)} of 500" in out.read_text()
    assert Image.open(plot).size == (900, 600)


@pytest.mark.parametrize(
    ("name", "more", "like"),
    [
        ("x.csv", [], "csv"),
        ("X.CSV", ["--hands"], "csv"),
        ("x.csv.json", [], "json"),
        ("x.txt", [], "table"),
        ("csv", [], "table"),
        ("x.csv", ["--format", "json"], "json"),
    ],
)
def test_the_files_ending_chooses_the_format(tmp_path, scores, name, more, like):
    log_games(tmp_path, {})
    assert scores("--file", tmp_path, "--out", tmp_path / name, *more).status == 0
    printed = scores("--file", tmp_path, "--format", like, *more).out
    assert (tmp_path / name).read_bytes().decode() == printed


def test_an_ending_that_promises_another_format_is_refused(tmp_path, scores):
    log_games(tmp_path, {})
    assert "Use .csv" in scores("--file", tmp_path, "--out", tmp_path / "x.xlsx").err
    assert not (tmp_path / "x.xlsx").exists()


def log_games(folder, *games):
    """Log a game of one hand for each dict of changes, and return them as they are exported."""
    with closing(FolderDrive(folder)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        for changes in games:
            rules = rules_for(changes.get("preset", "badge"), 2)
            seats = bytes([0, KIND_AT_LEVEL[changes.get("level", 3)]])
            game = Game(rules, 1, seats, [5100, 900])
            game.players, game.names = b"\1\0", changes.get("name", b"Ann") + b","
            game.marks = changes.get("marks", 0)
            Log(store).add(pack_result(game, changes.get("rating", 0)))
    return from_file(folder / FILE_NAME)


def rows_of(table):
    return [line.split() for line in table.partition("\n\n")[0].splitlines()[2:]]


def test_the_table_gives_levels_as_the_badge_does(tmp_path):
    rows = rows_of(as_table(log_games(tmp_path, *({"level": n} for n in range(9))), False))
    assert [row[4] for row in rows] == ["people", *"12345678"]


def test_the_table_has_the_player_the_rating_and_a_mark_for_each_unrated_kind(tmp_path):
    marked = ({"marks": mark} for mark in (HINTED, REPLAYED, STOOD_IN, ABANDONED))
    games = log_games(tmp_path, {"name": b"[b]:cat:", "rating": 1032}, *marked)
    first, *others = rows_of(as_table(games, False))
    assert " ".join(first) == "1 [b]:cat: badge 1v1 3 1 0 5100 900 won 1032"
    assert [row[-1] for row in others] == ["won*", "won*", "won*", "quit"]
    assert "\n* Not rated: a weaker bot moved.\n" in as_table(games[3:], False)
    assert "*" not in as_table(games[:1], False)


def test_the_widest_table_fits_80_columns(tmp_path):
    [game] = log_games(
        tmp_path, {"name": b"Wwwwwwww", "level": 0, "preset": "hand-and-foot-family"}
    )
    game.update(number=99999, house_rules=["any"], players=6, sides=3, seconds=59_000, rating=2400)
    game.update(totals=[-12345] * 3, hands=[{"scores": [-12345] * 3}], winner=1)
    game.update(hints=True, replayed=True, stood_in=True)
    assert max(map(len, as_table([game], True).splitlines())) <= 80


def test_json_and_csv_end_with_whether_a_weaker_bot_stood_in(tmp_path, scores):
    games = log_games(tmp_path, {"marks": HINTED}, {"marks": STOOD_IN})
    assert [[*game.items()][-1] for game in games] == [("stood_in", False), ("stood_in", True)]
    assert (games[1]["hints"], games[1]["replayed"], games[1]["level"]) == (False, False, "normal")
    for more in ([], ["--hands"]):
        rows = list(
            csv.reader(scores("--file", tmp_path, "--format", "csv", *more).out.splitlines())
        )
        assert [row[-1] for row in rows] == ["stood_in", "0", "1"]
        assert len({len(row) for row in rows}) == 1


def test_the_chart_has_a_rating_line_for_each_player_at_each_game(tmp_path):
    games = log_games(
        tmp_path,
        {"rating": 1010},
        {"rating": 990, "name": b"Bo"},
        {"marks": HINTED},
        {"rating": 1020, "preset": "classic"},
        {"rating": 1200, "preset": "hand-and-foot"},
    )
    assert {line.get_label(): line.get_xydata().tolist() for line in draw(games).axes[2].lines} == {
        "Ann, Canasta": [[1, 1010], [4, 1020]],
        "Ann, Hand and Foot": [[5, 1200]],
        "Bo, Canasta": [[2, 990]],
    }


def test_damaged_games_are_named_and_the_rest_exported(store, scores, tmp_path):
    with (tmp_path / FILE_NAME).open("r+b") as file:
        for copy in (0, 1):
            file.seek(log_block(7, copy) * BLOCK + 30)
            file.write(b"??")
    done = scores("--file", tmp_path, "--format", "json")
    assert (len(json.loads(done.out)), "game 7" in done.err) == (499, True)


def test_a_log_with_every_game_damaged_is_an_error(store, scores, tmp_path):
    store.save()  # so that the state no longer carries the last game
    path = tmp_path / FILE_NAME
    path.write_bytes(path.read_bytes().replace(b"CanG", b"????"))
    done = scores("--file", path)
    assert (done.status, done.out) == (1, "")
    assert "every logged game is damaged" in done.err


def test_bad_files_get_a_clear_error_and_nothing_is_overwritten(store, scores, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear all")
    assert "is not a canasta.sav" in scores("--file", tmp_path / "letter.txt").err
    assert "there is no file" in scores("--file", tmp_path / "missing").err
    assert "overwrite the log" in scores("--file", tmp_path, "--out", tmp_path / FILE_NAME).err
    assert "cannot write" in scores("--file", tmp_path, "--out", tmp_path / "no" / "x.csv").err
    assert "ends in .png" in scores("--file", tmp_path, "--plot", tmp_path / "x.pdf").err


def test_a_copy_that_was_cut_short_says_so_briefly(store, scores, tmp_path):
    (tmp_path / "short.sav").write_bytes((tmp_path / FILE_NAME).read_bytes()[:100_000])
    done = scores("--file", tmp_path / "short.sav", "--format", "json")
    assert 0 < len(json.loads(done.out)) < 500
    assert "not a whole copy" in done.err and done.err.endswith(" more\n")


@needs_pty
def test_junk_and_an_abandoned_export_do_not_spoil_the_next(store, scores, tmp_path):
    with badge_on(PseudoTerminal(), store) as path:
        with serial_link.serial.Serial(path) as earlier:
            earlier.write(b"SCORES\n")
            earlier.read(100)
            earlier.write(b"\x00\xfeAT" * 300 + b"\x15DRIVE")
        over_serial = scores("--port", path, "--format", "json")
    assert over_serial.out == scores("--file", tmp_path, "--format", "json").out


class FlakyPort(PseudoTerminal):
    def __init__(self, spoil):
        super().__init__()
        self._spoil = spoil

    def write(self, data):
        return super().write(self._spoil(data)) and len(data)


@needs_pty
def test_a_garbled_export_is_tried_again(store, scores):
    faults = [b"RECORD 9 "]

    def garble_once(data):
        return b"x" + data[1:] if faults and data.startswith(faults[0]) and faults.pop() else data

    with badge_on(FlakyPort(garble_once), store) as path:
        store.games = 20
        assert len(json.loads(scores("--port", path, "--format", "json").out)) == 20
    assert not faults


@needs_pty
def test_blank_lines_mean_nothing_and_nonsense_is_an_error(store, scores):
    store.games = 20
    with badge_on(FlakyPort(lambda data: b"\r\n" + data), store) as path:
        assert len(json.loads(scores("--port", path, "--format", "json").out)) == 20
    port = FlakyPort(lambda data: sealed(b"RECORD 9 x") if data.startswith(b"RECORD 9 ") else data)
    with badge_on(port, store) as path:
        assert "makes no sense" in scores("--port", path).err


@needs_pty
def test_a_badge_that_falls_silent_leaves_no_partial_file(store, scores, tmp_path, monkeypatch):
    monkeypatch.setattr(serial_link, "SILENCE_SECONDS", 1)
    out = tmp_path / "out.csv"
    out.write_text("earlier")
    port = FlakyPort(lambda data: b"" if data.startswith(b"RECORD 9 ") else data)
    with badge_on(port, store) as path:
        done = scores("--port", path, "--out", out)
    assert (done.status, "stopped answering" in done.err, out.read_text()) == (1, True, "earlier")


@needs_pty
def test_a_pulled_cable_is_an_error(store, scores):
    port = PseudoTerminal()
    link = Link(port, store, None)

    def serve_then_unplug():
        for _ in range(30):
            while not link.serve():
                time.sleep(0.001)
        port.close()

    threading.Thread(target=serve_then_unplug, daemon=True).start()
    assert "Check the cable" in scores("--port", port.path).err


@needs_pty
def test_the_port_is_found_by_a_handshake(store, scores, monkeypatch):
    monkeypatch.setattr(serial_link, "SILENCE_SECONDS", 1)
    with closing(PseudoTerminal()) as other_board, badge_on(PseudoTerminal(), store) as path:
        ports = [SimpleNamespace(device=device) for device in (other_board.path, path)]
        monkeypatch.setattr(serial_link, "data_comports", lambda: ports)
        assert "of 500" in scores().out


@needs_pty
def test_a_badge_of_the_first_release_gives_the_same_export(store, scores, tmp_path, monkeypatch):
    answer = Link._answer
    monkeypatch.setattr(
        Link,
        "_answer",
        lambda link, verb, tag: answer(link, re.sub(b"RECORDS|LOG", b"?", verb), tag),
    )
    with badge_on(PseudoTerminal(), store) as path:
        over_serial = scores("--port", path, "--format", "json")
    games = json.loads(scores("--file", tmp_path, "--format", "json").out)
    for hand in (hand for game in games for hand in game["hands"]):
        hand.update(canastas=None, went_out=None)  # which that release did not record
    assert json.loads(over_serial.out) == games


@needs_pty
def test_two_badges_are_listed_and_neither_is_exported(store, scores, monkeypatch):
    with badge_on(PseudoTerminal(), store) as one, badge_on(PseudoTerminal(), store) as other:
        ports = [SimpleNamespace(device=one, serial_number="AA01")]
        ports += [SimpleNamespace(device=other, serial_number="BB02")]
        monkeypatch.setattr(serial_link, "data_comports", lambda: ports)
        done = scores()
        assert (done.status, done.out) == (1, "")
        assert f"{one}  (UID AA01)" in done.err and f"{other}  (UID BB02)" in done.err
        assert "of 500" in scores("--port", other).out


@needs_pty
def test_each_failure_to_connect_names_its_remedy(scores, monkeypatch, tmp_path):
    monkeypatch.setattr(serial_link, "data_comports", list)
    assert "USB data cable" in scores().err
    assert "Check the name" in scores("--port", tmp_path / "nothing").err
    with closing(PseudoTerminal()) as port, serial_link.serial.Serial(port.path, exclusive=True):
        assert "Close the program" in scores("--port", port.path).err

    def forbidden(*_, **__):
        raise serial_link.serial.SerialException(13, "Permission denied")

    monkeypatch.setattr(serial_link.serial, "Serial", forbidden)
    assert "dialout" in scores("--port", "any").err


@needs_pty
def test_the_simulator_serves_its_log_while_a_game_is_on(canasta, scores, tmp_path):
    state = tmp_path / "state"
    assert canasta("play", "--state", state, "--autoplay", 3).returncode == 0
    command = [sys.executable, "-m", "canasta", "play", "--state", state, "--headless", "--serial"]
    with subprocess.Popen(
        [*command, "--keys", "A A A"], stdout=subprocess.PIPE, text=True
    ) as badge:
        try:
            path = badge.stdout.readline().split()[-1]
            assert len(json.loads(scores("--port", path, "--format", "json").out)) == 3
            assert b"another simulator" in canasta("play", "--state", state, "--headless").stderr
        finally:
            badge.terminate()
    assert badge.returncode == 0
