"""The owner's whole path, on each real firmware that CANASTA_FIRMWARE names."""

import gzip
import io
import json
import re

import pytest
from PIL import Image

from badge.keys import DOWN, RELEASED
from badge.store.create_file import BLANK_NAME
from badge.store.records import FILE_NAME
from engine.saves.read import unpack_game
from tests.drives import built
from tests.emulated import (
    CANASTA,
    FIRMWARES,
    FLASH,
    READY,
    VARIABLE,
    WEIGHTS,
    EmulatedBadge,
    erases,
    weights_in,
)
from tests.test_store import STORED, result, stored_file
from tools import SOURCE, stored
from tools.art.warning import warning_bitmap

pytestmark = pytest.mark.skipif(
    not FIRMWARES, reason=f"NOT CHECKED: the real firmware. Set {VARIABLE} (docs/emulator.md)."
)
PLAY = "press A; press A; wait 4000; press A; wait 500; press A; wait 3000"
DOCS_ADAPTER = (SOURCE / "docs/boards.md").read_text().split("```python\n")[1].partition("```")[0]
THEIRS = {"notes.txt": b"shopping" * 300, "lib/neopixel.py": b"# the owner's\n"}


@pytest.fixture(params=FIRMWARES or [None], ids=lambda path: path and path.stem)
def badge(request, tmp_path):
    return EmulatedBadge(request.param, tmp_path)


def with_scores(games=3, source=False):
    """The bundle, beside a log of games."""
    data = bytearray(stored_file(games))
    store = stored.opened(bytes(data))
    store.records._file = file = io.BytesIO(data)
    store.trouble, store.settings, store.game, store.drive.sync = None, b"", b"", lambda: None
    store.save()
    bundle = {name: each for name, each in built(source).items() if name != BLANK_NAME}
    return {FILE_NAME: file.getvalue()} | bundle


def settled(badge, files):
    badge.drag(files)
    badge.run(READY)


def riddle(badge, kept):
    """Fill the drive with 16 KB files, and delete all but those that `kept` chooses."""
    badge.drag({f"old{number}": bytes([number]) * 16384 for number in range(123)})
    badge.mtools("mdel", *(f"::old{number}" for number in range(123) if not kept(number)))


def test_flash_play_export_back_up_update_and_restore(badge, tmp_path):
    badge.drag(THEIRS)
    assert "verified them all" in badge.run(f"{FLASH.partition(' --port')[0]}; eject")
    log, harmful = badge.harmful_cuts(f"{READY}; {PLAY}")
    assert (harmful, badge.pieces()) == ([], 1)
    assert all(each.endswith("(data)") for each in erases(log))
    game = badge.store().game
    assert game

    (tmp_path / "old.sav").write_bytes(with_scores()[FILE_NAME])
    port, out = "--port {data}", tmp_path / "games.json"
    log = badge.run(
        f"plug; {READY}; host {CANASTA} backup {{drive}}; {FLASH} --source; eject; reset; {READY};"
        f"host {CANASTA} restore {tmp_path}/old.sav {{drive}} {port}; eject; reset; {READY};"
        f"host {CANASTA} scores {port} --format json --out {out};"
        f"host {CANASTA} restore {{drive}} {port}; eject; reset; {READY}"
    )
    assert re.findall(r"exit status (\d+)", log) == ["0"] * 5, log
    assert [each["seed"] for each in json.loads(out.read_text())] == [1, 2, 3]
    assert (badge.store().game, badge.pieces()) == (game, 1)
    assert THEIRS.items() <= badge.files().items()


def test_a_dragged_install_risks_three_erases_and_all_are_behind_a_warning(badge):
    badge.drag(THEIRS | built(False))
    shots = badge.scratch()
    looks = "".join(f"wait 250; shot {shots}/{number}.png;" for number in range(1, 32))
    log, harmful = badge.harmful_cuts(looks + READY)
    assert len(erases(log)) == len(harmful) == 3
    picture = Image.open(io.BytesIO(warning_bitmap())).convert("RGB").tobytes()
    moments = [float(at) for at in re.findall(r"\[ *([\d.]+)\] erase sector", log)]
    for moment, first_pixel in zip(moments, [(0, 0, 0), (0, 0, 0), None], strict=True):
        earlier, latest = (Image.open(shots / f"{int(moment * 4) - n}.png") for n in (2, 0))
        assert earlier.tobytes() == latest.tobytes()
        assert (latest.tobytes() == picture) == bool(first_pixel)
    assert badge.pieces() == 1


def test_no_cut_in_the_first_saves_over_a_format_1_file_loses_anything(badge):
    old = gzip.decompress((STORED / "version-1.sav.gz").read_bytes())
    badge.drag(with_scores() | {FILE_NAME: old})
    badge.run("expect code.py output")
    log, harmful = badge.harmful_cuts(f"{READY}; {PLAY}")
    assert len(erases(log)) > 2 and not harmful
    assert badge.store().sequence > stored.opened(old).sequence
    assert unpack_game(badge.store().game).seed == unpack_game(stored.opened(old).game).seed


def test_the_weights_of_the_stand_in_display_are_the_firmwares(badge):
    badge.drag({"code.py": (SOURCE / "tools/vm/graphics.py").read_bytes() + b"main()\n"})
    assert weights_in(badge.run("expect Code done")) == WEIGHTS


def test_a_dragged_update_keeps_the_scores(badge):
    settled(badge, with_scores())
    badge.drag(built(False))
    assert badge.harmful_cuts(READY)[1] == []
    assert badge.store().games == 3


def test_a_deleted_file_leaves_no_record_in_the_new_one(badge):
    settled(badge, with_scores(20))
    badge.mtools("mdel", f"::{FILE_NAME}")
    print(len(badge.harmful_cuts(READY)[1]), "harmful erases")
    assert result(7) not in badge.files()[FILE_NAME]
    assert (badge.store().games, badge.pieces()) == (0, 1)


@pytest.mark.parametrize("size", [0, 2048])
def test_a_short_stored_file_is_never_grown(badge, size):
    settled(badge, with_scores() | {FILE_NAME: bytes(size)})
    assert erases(badge.run(f"{READY}; press A; {PLAY}")) == []
    assert badge.files()[FILE_NAME] == bytes(size)


@pytest.mark.parametrize(
    "kept",
    [lambda n: n < 72 and n % 4 == 3, lambda n: (n < 72 or n > 116) and n % 4 == 3],
    ids=["gaps at the start", "gaps at both ends"],
)
def test_on_a_drive_that_was_once_full_the_file_is_made_in_one_piece(badge, kept):
    riddle(badge, kept)
    badge.drag(built(False))
    assert badge.pieces(BLANK_NAME) > 1  # or the code has taken all the gaps
    print(len(badge.harmful_cuts(READY)[1]), "harmful erases")
    assert badge.pieces() == 1
    assert badge.harmful_cuts(f"{READY}; {PLAY}")[1] == []


def test_a_file_in_pieces_is_not_written_until_a_repack_joins_it(badge):
    riddle(badge, lambda n: n % 3 == 2)
    settled(badge, with_scores())
    before = badge.files()
    assert badge.pieces() > 10
    assert erases(badge.run(f"{READY}; press B; {PLAY}")) == []
    assert "verified" in badge.run(f"plug; {READY}; {FLASH} --repack; eject")
    assert (badge.pieces(), badge.files()) == (1, before)
    log, harmful = badge.harmful_cuts(f"{READY}; {PLAY}")
    assert erases(log) and not harmful


@pytest.mark.parametrize(("source", "kilobytes"), [(False, 0), (False, 4), (True, 0)])
def test_a_save_is_one_erase_however_full_the_heap(badge, source, kilobytes):
    files = with_scores(source=source)
    files["code.py"] = b"ballast = bytearray(%d)\n" % (kilobytes * 1024) + files["code.py"]
    settled(badge, files)
    before = badge.store().sequence
    log = badge.run(f"{READY}; {PLAY}; {PLAY}")
    saves = badge.store().sequence - before
    assert 1 < saves == len(erases(log.partition("canasta ready")[2]))


def test_a_save_is_one_erase_straight_after_a_dragged_install(badge):
    badge.drag(built(False))
    log = badge.run(f"{READY}; {PLAY}; {PLAY}")
    assert 1 < badge.store().sequence - 1 == len(erases(log.partition("canasta ready")[2]))


def test_ctrl_c_and_a_reload_leave_the_listing_alone(badge):
    settled(badge, with_scores())
    log, harmful = badge.harmful_cuts(
        f"plug; tolerate; {READY}; {PLAY}; send console \\x03\\c; expect Canasta is stopped;"
        f"wait 2000; send console \\x04\\c; {READY}"
    )
    assert harmful == []
    assert all(each.endswith("(data)") for each in erases(log))


def test_the_game_starts_on_a_used_drive_with_the_owners_files_kept(badge):
    names = "badge.py ui.py lib/engine.py lib/badge.py time.py lib/struct.py lib/ui/app.py"
    names += " adafruit_display_text/__init__.py lib/adafruit_display_text/label.py"
    theirs = dict.fromkeys(names.split(), b"raise SystemExit\n")
    settings = b"CIRCUITPY_PYSTACK_SIZE=4_096\nCIRCUITPY_HEAP_START_SIZE = 512000\n"
    badge.drag(theirs)
    badge.run(
        f"plug; host printf '{settings.decode().replace(chr(10), chr(92) + 'n')}' "
        f"> {{drive}}/settings.toml && {CANASTA} flash {{drive}}; eject; reset; {READY}; {PLAY}"
    )
    assert badge.store().game
    assert (theirs | {"canasta-backup/settings.toml": settings}).items() <= badge.files().items()


@pytest.mark.parametrize(
    ("name", "length"),
    [
        ("lib/badge/boards/pybadge.mpy", None),
        ("lib/badge/start.mpy", None),
        ("engine/games/canasta/bots/alone.bin", 512),
        ("ui/table/turn.mpy", 1024),
        ("ui/text/notes.txt", 0),
        ("canasta.txt", None),
        ("canasta.txt", 1024),
    ],
)
def test_half_a_copy_is_called_that(badge, name, length):
    files = dict(built(False))
    data = files.pop(name)
    assert length is None or length < len(data)
    badge.drag(files if length is None else files | {name: data[:length]})
    log = badge.run("expect canasta build makes")
    assert "The copy is incomplete" in log and "Traceback" not in log


def test_an_edited_source_is_no_half_copy(badge):
    files = with_scores(source=True)
    for name in ("boot.py", "ui/words.py"):
        files[name] += b"# mine, with no new line"
    badge.drag(files)
    assert "incomplete" not in badge.run(READY)


def test_the_adapter_of_the_docs_works_as_it_is_written(badge):
    pins = "board.D2, board.D3, board.D5, board.D6, board.D9, board.D10, board.D11, board.D12"
    adapter = re.sub(r"board\.D0.*board\.D7", pins, DOCS_ADAPTER)  # those that a PyBadge has free
    badge.drag(with_scores() | {"lib/badge/boards/pybadge.py": adapter.encode()})
    assert "canasta ready" in badge.run(READY)


def on_another_board(files, adapter):
    """The PyBadge under another id, with no frozen modules and its buttons on other pins."""
    disguise = b"""import board as real, sys
class board:
    board_id, DISPLAY = "other", real.DISPLAY
    PINS = dict(clock=real.BUTTON_CLOCK, data=real.BUTTON_OUT, latch=real.BUTTON_LATCH)
sys.modules["board"] = board
sys.path.remove(".frozen")
"""
    scripts = {name: disguise + files[name] for name in ("boot.py", "code.py")}
    return files | scripts | ({"lib/badge/boards/other.py": adapter.encode()} if adapter else {})


SHIFTED = "keypad.ShiftRegisterKeys(**board.PINS, key_count=8, value_when_pressed=True,"
OTHER_ADAPTER = re.sub(r"pins = .*", "", DOCS_ADAPTER).replace(
    "keypad.Keys(pins, value_when_pressed=False,", SHIFTED
)
# As the docs once had it: with no times, no way to read B at start-up, and keypad's 20 ms scans.
UNTIMED_ADAPTER = re.sub(
    r".*event_ticks.*| interval=0.004, max_events=96",
    "",
    OTHER_ADAPTER.partition("    def b_is_held")[0],
)


def test_one_adapter_file_lets_another_board_play_save_and_hand_over_its_drive(badge):
    settled(badge, on_another_board(with_scores(), OTHER_ADAPTER + "print('loaded')\n"))
    log, harmful = badge.harmful_cuts(f"plug; {READY}; {PLAY}")
    assert badge.store().game and not harmful and "drive: read-only" in log
    assert badge.files()["boot_out.txt"].endswith(b"boot.py output:\r\n")
    assert "drive: writable" in badge.run(f"plug; down B; wait 5000; up B; {READY}")


@pytest.mark.parametrize(
    ("adapter", "shown"),
    [
        (None, "not on other"),
        ("def (", "SyntaxError"),
        (OTHER_ADAPTER.replace("board.PINS", "board.NONE"), "AttributeError"),
        (UNTIMED_ADAPTER, "canasta ready"),
    ],
    ids=["missing", "no Python", "wrong pins", "cannot read B"],
)
def test_another_board_leaves_the_drive_alone_unless_it_can_read_b(badge, adapter, shown):
    badge.drag(on_another_board(with_scores(), adapter))
    assert "drive: writable" in badge.run(f"plug; tolerate; expect {shown}; wait 1500")
    assert badge.files()["boot_out.txt"].endswith(b"boot.py output:\r\n")


def test_an_adapter_that_extends_the_pybadges_saves_without_reading_b_itself(badge):
    adapter = """from badge.boards import pybadge
pixel_count = 0
class Buttons(pybadge.Buttons):
    def __init__(self):
        super().__init__(4)
    def next_event(self):
        return super().next_event()
"""
    files = on_another_board(with_scores(), adapter)
    pins = b"""
    BUTTON_CLOCK, BUTTON_OUT, BUTTON_LATCH = real.BUTTON_CLOCK, real.BUTTON_OUT, real.BUTTON_LATCH
    PINS ="""
    for name in ("boot.py", "code.py"):
        files[name] = files[name].replace(b"\n    PINS =", pins)
    badge.drag(files)
    badge.run(f"{READY}; {PLAY}")
    assert badge.store().game
    assert "drive: writable" in badge.run("plug; down B; wait 5000")


def test_half_an_adapter_is_not_loaded_by_boot(badge):
    files = on_another_board(with_scores(), "from badge.boards.pybadge import *\n" + OTHER_ADAPTER)
    files["lib/badge/boards/pybadge.mpy"] = files["lib/badge/boards/pybadge.mpy"][:200]
    badge.drag(files)
    assert "drive: writable" in badge.run("plug; expect The copy is incomplete; wait 1500")


def test_b_works_on_a_pybadge_with_nothing_but_boot(badge):
    badge.drag({"boot.py": built(False)["boot.py"]})
    assert "drive: read-only" in badge.run("plug; wait 6000")
    assert "drive: writable" in badge.run("plug; down B; wait 5000; up B; wait 1000")


# Prints every event, and is busy for a second after each press of Start.
PRINT_EVENTS = b"""import time
            print("listening")
            while True:
                event = device.next_event()
                if event is None:
                    time.sleep(0.001)
                else:
                    print("event", event)
                    time.sleep(event == 2)
"""


def bouncing(first, last, key="DOWN"):
    return f"{first} {key}; wait 4; {last} {key}; wait 4;" * 3 + f"{first} {key};"


@pytest.mark.parametrize(
    "adapter", [None, OTHER_ADAPTER, UNTIMED_ADAPTER], ids=["own", "docs", "untimed"]
)
def test_a_press_that_bounces_is_one_press_and_queued_presses_all_count(badge, adapter):
    files = on_another_board(with_scores(), adapter) if adapter else with_scores()
    badge.drag(files | {"code.py": files["code.py"].replace(b"App(device).run()", PRINT_EVENTS)})
    tap = f"{bouncing('down', 'up')} wait 50; {bouncing('up', 'down')} wait 61;"
    queued = "down DOWN; wait 70; up DOWN; wait 70;" if adapter == UNTIMED_ADAPTER else tap
    log = badge.run(
        f"expect listening; {tap * 9} down START; wait 50; up START; {queued * 5} wait 800"
    )
    events = [int(event) for event in re.findall(r"event (\d+)", log)]
    assert [each for each in events if each % RELEASED == DOWN] == [DOWN, DOWN + RELEASED] * 14


def test_a_key_that_bounced_repeats_like_one_that_did_not(badge):
    settled(badge, with_scores())
    shots = badge.scratch()
    presses = {"tap": "press DOWN;", "held": "down DOWN;", "bounced": bouncing("down", "up")}
    for name, press in presses.items():
        shot = shots / f"{name}.png"
        held_ms = 504 if name == "bounced" else 528
        badge.run(f"{READY}; wait 2000; {press} wait {held_ms}; up DOWN; wait 300; shot {shot}")
    tap, held, bounced = (Image.open(shots / f"{name}.png").tobytes() for name in presses)
    assert tap != held == bounced


def with_code(code):
    files = with_scores()
    return files | {"code.py": files["code.py"].replace(b"App(device).run()", code)}


def without(prefix):
    return {name: data for name, data in with_scores().items() if not name.startswith(prefix)}


def the_repository(tops=("engine", "ui", "lib")):
    paths = [path for top in tops for path in (SOURCE / top).rglob("*.py")]
    paths += [SOURCE / "boot.py", SOURCE / "code.py"]
    return {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in paths}


def as_much_of_the_repository_as_fits():
    return with_scores() | the_repository(("ui", "lib"))


BREAK_THE_BUTTONS = b"device.next_event = lambda: {}['key' * 40]; App(device).run()"
FILL_THE_HEAP = b"""heap = None
            try:
                while True: heap = [heap]
            finally: heap = heap[0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0][0]"""


@pytest.mark.parametrize(
    ("files", "cause", "remedy"),
    [
        (lambda: with_scores() | {"settings.toml": b""}, "settings.toml needs", "add it."),
        (lambda: without("ui/app"), "The copy is incomplete", "canasta build makes."),
        (lambda: without("lib"), "The copy is incomplete", "canasta build makes."),
        (the_repository, "This is the repository", "canasta build makes."),
        (as_much_of_the_repository_as_fits, "This is the repo", "canasta build makes."),
        (lambda: with_code(BREAK_THE_BUTTONS), "Canasta has stopped", "canasta flash."),
        (lambda: with_code(FILL_THE_HEAP), "MemoryError", "Press reset."),
    ],
    ids=["setting", "file", "folder", "repository", "repository on top", "error", "no heap"],
)
def test_the_cause_and_the_remedy_stay_on_the_screen(badge, files, cause, remedy):
    badge.drag(files())
    stopped, printed = badge.scratch() / "stopped.png", badge.scratch() / "printed.png"
    log = badge.run(f"plug; tolerate; expect {remedy}; open console; wait 3000; shot {stopped}")
    lines = [line for line in log[log.rindex(cause) :].splitlines() if line[:1] not in "["]
    rows = sum(len(line) // 26 + 1 for line in lines)
    assert lines[-1].endswith(remedy) and rows <= 8

    only_print = "print({!r})\nwhile True: pass".format("\n" * 9 + "\n".join(lines))
    badge.drag({"code.py": only_print.encode()})
    badge.run(f"tolerate; expect {remedy}; wait 500; shot {printed}")
    message = (0, 116 - 12 * rows, 160, 128)
    assert Image.open(stopped).crop(message) == Image.open(printed).crop(message)


def test_ctrl_c_at_an_error_leaves_the_listing_alone_and_a_key_opens_the_repl(badge):
    badge.drag(with_code(BREAK_THE_BUTTONS))
    badge.run("tolerate; expect canasta flash")
    log, harmful = badge.harmful_cuts(
        "plug; tolerate; expect canasta flash; send console \\x03\\c; expect Canasta is stopped;"
        "wait 1000; send console x; receive console >>>"
    )
    assert not harmful and all(each.endswith("(data)") for each in erases(log))


@pytest.mark.parametrize("settings", ["sane", "sane -icrnl", "sane -icrnl -icanon"])
def test_a_port_that_echoes_gets_every_game_and_no_error(badge, settings):
    settled(badge, with_scores(40))
    script = badge.scratch() / "ask.sh"
    script.write_text(
        f"exec 3<>$1; stty {settings} <&3\n"
        "for verb in SCORES RECORDS; do echo $verb >&3; timeout 60 sed /^END/q <&3; done\n"
        "timeout 1 cat <&3\n"
    )
    log = badge.run(f"plug; {READY}; host sh {script} {{data}}")
    assert len(set(re.findall(r"(?:GAME|RECORD) \d+ ", log))) == 80 and "ERROR" not in log


def test_restarting_means_it_and_an_unread_request_lapses(badge):
    settled(badge, with_scores())
    ask = "send data DRIVE; receive data RESTARTING; close data"
    tries = "".join(f"wait {n}; {ask}; expect code.py output; {READY};" for n in range(1, 5))
    assert badge.run(f"plug; {READY}; {tries}").count("restart (software)") == 4
    unread = "expect code.py output; send data DRIVE; close data"
    log = badge.run(f"plug; {unread}; {READY}; open data; wait 1000; send data HELLO; wait 500")
    assert "CANASTA 1" in log and "restart" not in log


@pytest.mark.parametrize(("held_ms", "drive"), [(5000, "writable"), (500, "read-only")])
def test_holding_b_for_five_seconds_gives_the_computer_the_drive(badge, held_ms, drive):
    settled(badge, with_scores())
    assert f"drive: {drive}" in badge.run(f"plug; down B; wait {held_ms}; up B; wait 4000")


# Loads and drops every module, then makes names until their table has to grow.
COUNT_THE_ROOM_FOR_NAMES = b"""App(device)
            import gc, sys
            for line in open("/modules.txt"):
                before = list(sys.modules)
                __import__(line.strip())
                for name in [name for name in sys.modules if name not in before]:
                    package, _, child = name.rpartition(".")
                    if sys.modules.pop(name) and package in sys.modules:
                        delattr(sys.modules[package], child)
            for number in range(400):
                gc.collect()
                used = gc.mem_alloc()
                hasattr(sys, "name%d" % number)
                if gc.mem_alloc() - used > 3000:
                    print("room for", number, "names")
                    break
            print("counted")
            while True: pass
"""


def test_all_games_played_in_one_run_leave_room_for_the_names_that_play_makes(badge):
    files = with_scores()
    modules = [
        name.removeprefix("lib/").removesuffix(".mpy").replace("/", ".")
        for name in files
        if name.endswith(".mpy") and not re.search("^ui/lib|boards|safemode|checkup|__init__", name)
    ]
    code = files["code.py"].replace(b"App(device).run()", COUNT_THE_ROOM_FOR_NAMES)
    badge.drag(files | {"code.py": code, "modules.txt": "\n".join(modules).encode()})
    room = re.findall(r"room for (\d+) names", badge.run("expect counted"))
    assert room and 15 <= int(room[0]) < 100
