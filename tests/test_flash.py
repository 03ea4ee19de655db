"""`canasta flash`, on folders. tests/test_firmware.py starts the badge afterwards."""

import shutil
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from badge.store.records import FILE_BYTES, FILE_NAME
from tests.drives import boot_out, built, contents, flash, installed, put
from tests.test_store import stored_file
from tools import manifest, stored
from tools.bundler import build as bundle
from tools.drive.boot_out import known_board_at
from tools.flash import command, repack
from tools.flash.settings import merged

OURS = b"CIRCUITPY_PYSTACK_SIZE = 4096\nCIRCUITPY_HEAP_START_SIZE = 49152\n"


def test_flash_installs_the_bundle_with_code_py_last_and_then_only_changes(drive, monkeypatch):
    written, write = [], command.write_durably
    monkeypatch.setattr(
        command, "write_durably", lambda p, d: (written.append(p.name), write(p, d))
    )
    assert flash(drive) == 0
    assert contents(drive) == installed()
    assert written[-1] == "code.py"
    written.clear()
    (drive / "ui/app.mpy").unlink()
    assert (flash(drive), flash(drive)) == (0, 0)
    assert written == ["app.mpy"]


def test_flash_keeps_the_scores_and_backs_up_the_owners_files(drive, tmp_path):
    theirs = {
        "code.py": b"print('mine')",
        "code.txt": b"print('runs first')",
        "boot.py": b"import usb_midi",
        "settings.toml": b'# wifi\nSSID = "home"\n',
    }
    others = {FILE_NAME: stored_file(3), "badge.py": b"my badge", "notes.txt": b"shopping"}
    for name, data in (theirs | others).items():
        (drive / name).write_bytes(data)
    flash(drive)
    (drive / "code.py").write_bytes(b"print('mine again')")
    flash(drive)
    on_drive, on_computer = contents(drive), contents(tmp_path / "data")
    assert others.items() <= on_drive.items()
    assert "code.txt" not in on_drive
    assert {*theirs.values(), b"print('mine again')"} <= set(on_drive.values())
    assert {*theirs.values(), stored_file(3)} <= set(on_computer.values())
    settings = tomllib.loads(on_drive["settings.toml"].decode())
    assert settings == {"SSID": "home"} | bundle.SETTINGS


def test_flash_removes_its_own_stale_files_and_nothing_outside_the_drive(drive, tmp_path):
    flash(drive, "--source")
    (tmp_path / "precious").write_text("keep")
    with (drive / manifest.NAME).open("a") as file:
        file.write("00000000 ../precious\n")
    flash(drive)
    assert contents(drive) == installed()
    assert (tmp_path / "precious").exists()


@pytest.mark.parametrize("victim", [manifest.NAME, "settings.toml", "turn.mpy", "code.py"])
def test_an_interrupted_flash_is_mended_by_running_it_again(drive, monkeypatch, victim):
    flash(drive, "--source")
    theirs = {"code.py": b"mine", "settings.toml": b'SSID = "home"\n'}
    for name, data in theirs.items():
        (drive / name).write_bytes(data)
    write = command.write_durably

    def unplugged(path, data):
        if victim in path.name and path.is_relative_to(drive) and "backup" not in str(path.parent):
            write(path, data[: len(data) // 2])
            pulled.setattr(Path, "unlink", lambda *_: None)  # nothing can be tidied up
            raise OSError("unplugged")
        write(path, data)

    with monkeypatch.context() as pulled:
        pulled.setattr(command, "write_durably", unplugged)
        pulled.setattr("tools.files.write_durably", unplugged)
        assert flash(drive) == 1
    assert flash(drive) == 0
    assert contents(drive / command.BACKUP_FOLDER) == theirs
    found = {k: v for k, v in contents(drive).items() if command.BACKUP_FOLDER not in k}
    assert found == installed() | {"settings.toml": OURS + theirs["settings.toml"]}


def test_flash_keeps_settings_that_are_not_strict_toml(drive):
    theirs = b'SSID = "home"\nSSID = "work"\n'
    (drive / "settings.toml").write_bytes(theirs)
    assert (flash(drive), flash(drive, "--source")) == (0, 0)
    assert (drive / "settings.toml").read_bytes() == built(False)["settings.toml"] + theirs


def test_flash_knows_its_sources_under_a_bundle_that_was_dragged_over_them(drive):
    flash(drive, "--source")
    for name, data in built(False).items():
        (drive / name).write_bytes(data)
    assert flash(drive) == 0
    assert contents(drive) == installed()


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("source", [True, False])
def test_flash_removes_the_modules_of_a_source_bundle_that_joined_none(drive, source, is_listed):
    old = {name: data for name, data in bundle.game_files().items() if name.endswith(".py")}
    put(drive, old)
    if is_listed:
        manifest.claim(drive, old)
    assert flash(drive, *["--source"] * source) == 0
    left = {name for name in contents(drive) if command.BACKUP_FOLDER not in name}
    assert left & old.keys() == built(source).keys() & old.keys()
    assert (drive / command.BACKUP_FOLDER).exists() != is_listed


@pytest.mark.parametrize("name", ["ui", "ui/app/x", "canasta.sav/x", "code.py/x", "canasta-backup"])
def test_flash_names_what_is_in_the_games_way(drive, capsys, name):
    assert flash(put(drive, {name: b"mine"})) == 1
    assert f"{Path(name.removesuffix('/x'))} is in the game's way" in capsys.readouterr().err
    assert contents(drive).keys() == {name, "boot_out.txt"}


def test_flash_notices_a_file_that_did_not_arrive(drive, monkeypatch, capsys):
    write = command.write_durably
    monkeypatch.setattr(command, "write_durably", lambda path, data: write(path, data[:900]))
    assert flash(drive) == 1
    assert "did not arrive whole" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "free", "complaint"),
    [
        (b"", 2_000_000, "not a CircuitPython drive"),
        (boot_out("9.2.5", "pybadge"), 2_000_000, "too old"),
        (boot_out("10.2.1", "feather_m4_express"), 2_000_000, "feather_m4_express"),
        (boot_out("9.2.6", "pygamer"), 700_000, "not enough free space"),
    ],
)
def test_flash_checks_before_it_writes(drive, monkeypatch, capsys, text, free, complaint):
    (drive / "boot_out.txt").write_bytes(text)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert flash(drive) == 1
    assert complaint in capsys.readouterr().err
    assert list(contents(drive)) == ["boot_out.txt"]


def test_a_mac_needs_room_for_its_own_files_and_they_are_removed(drive, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_450_000))
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        assert flash(drive) == 1
    put(drive, {"ui/._app.mpy": b"attributes", "._photo.jpg": b"theirs"})
    assert flash(drive) == 0
    assert contents(drive) == installed() | {"._photo.jpg": b"theirs"}


def test_the_game_fits_an_empty_drive_from_a_mac(drive, monkeypatch):
    twins = []

    def write_as_a_mac(path, data):
        path.write_bytes(data)
        path.with_name("._" + path.name).write_bytes(b"attributes")
        twins.append(len(list(drive.rglob("._*"))))

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2_000_000))
    monkeypatch.setattr("tools.flash.command.write_durably", write_as_a_mac)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert flash(drive) == 0
    assert max(twins) == 1


@pytest.mark.parametrize(
    ("tail", "settled"),
    [
        (b"boot.py output:\r\nmy own boot.py was here\r\n", b"boot.py output:\r\n"),
        (b"boot.txt Ausgabe:\r\n", b"boot.py Ausgabe:\r\n"),
    ],
)
def test_boot_out_is_left_as_the_firmware_will_want_it(drive, tail, settled):
    put(drive, {"boot_out.txt": boot_out() + tail})
    flash(drive)
    assert (drive / "boot_out.txt").read_bytes() == boot_out() + settled


@pytest.mark.parametrize(("size", "games"), [(0, 0), (2048, 0), (200_000, 3), (700_000, 3)])
def test_a_stored_file_of_the_wrong_size_is_mended(drive, tmp_path, size, games):
    data = stored_file(3)[:size].ljust(size)
    put(drive, installed() | {FILE_NAME: data})
    assert flash(drive) == 0
    mended = (drive / FILE_NAME).read_bytes()
    assert (len(mended), stored.checked(mended, "it").games) == (FILE_BYTES, games)
    assert not data or data in contents(tmp_path / "data").values()


def test_an_interrupted_mend_loses_no_score(drive, monkeypatch):
    put(drive, installed() | {FILE_NAME: stored_file(3)[:630_000]})
    with monkeypatch.context() as pulled:
        pulled.setattr("tools.drive.writing.write_durably", lambda *_: open(drive))  # noqa: SIM115
        assert flash(drive) == 1
    assert flash(drive) == 0
    assert stored.opened((drive / FILE_NAME).read_bytes()).games == 3


def test_a_resumed_repack_prefers_the_scores_to_a_new_blank(drive, tmp_path):
    put(drive, installed() | {FILE_NAME: stored_file(3), "a.txt": b"one\ntwo\n"})
    repack.Repacking(known_board_at(drive)).begin(drive)
    put(drive, {FILE_NAME: stored_file(0), "a.txt": b"one\n"})
    assert flash(drive) == 0
    assert (drive / FILE_NAME).read_bytes() == stored_file(3)
    assert {stored_file(0), b"one\n"} <= set(contents(tmp_path / "data").values())


def test_flash_finishes_a_dragged_install(drive):
    assert flash(put(drive, built(False))) == 0
    assert contents(drive) == installed()


@pytest.mark.parametrize(
    "line",
    [
        b"CIRCUITPY_PYSTACK_SIZE=4_096",
        b'CIRCUITPY_PYSTACK_SIZE = "4096"',
        b'"CIRCUITPY_PYSTACK_SIZE" = 4096',
        b"CIRCUITPY_PYSTACK_SIZE = 04096",
        b"  CIRCUITPY_PYSTACK_SIZE = 2048\r",
        b"CIRCUITPY_PYSTACK_SIZE = 100000",
        b"CIRCUITPY_HEAP_START_SIZE = 512000",
        b"CIRCUITPY_HEAP_START_SIZE = 8",
    ],
)
def test_a_setting_that_would_stop_the_game_becomes_a_comment(line):
    result = merged(b'SSID = "home"\n' + line, OURS)
    assert line in result
    assert tomllib.loads(result.decode() + "\n") == {"SSID": "home"} | bundle.SETTINGS
    assert merged(result, OURS) == result


def test_our_setting_goes_where_the_firmware_looks():
    good = b"CIRCUITPY_PYSTACK_SIZE=8192 # deep\r\nCIRCUITPY_HEAP_START_SIZE = 32768\r\n"
    assert merged(good, OURS) == merged(b"\xef\xbb\xbf" + good, OURS) == good
    for unread in (b"[wifi]\n" + OURS, OURS.decode().encode("utf-16"), b"# caf\xe9"):
        assert merged(unread, OURS) == OURS + unread


@pytest.mark.parametrize("theirs", [{}, {"lib/adafruit_display_text/bitmap_label.mpy": b"whole"}])
def test_the_first_releases_part_of_a_library_goes_unless_the_owner_has_the_rest(drive, theirs):
    names = ("__init__.mpy", "label.mpy", "LICENSE")
    part = {f"lib/adafruit_display_text/{name}": b"old" for name in names}
    flash(put(drive, built(False) | part | theirs))
    left = {name for name in contents(drive) if name.startswith("lib/adafruit")}
    assert left == ({*part, *theirs} if theirs else set())


@pytest.mark.parametrize("stop_at", [None, "photo.jpg", "code.py"])
def test_a_repack_keeps_every_file_even_if_it_is_interrupted(drive, monkeypatch, stop_at):
    before = installed() | {FILE_NAME: stored_file(3), "my/photo.jpg": b"x" * 999, "a.txt": b"old"}
    (put(drive, before) / "empty").mkdir()
    write = repack.write_durably

    def unplugged(path, data):
        if path.name == stop_at and path.is_relative_to(drive):
            write(path, data[:9])
            raise OSError("unplugged")
        write(path, data)

    with monkeypatch.context() as pulled:
        pulled.setattr(repack, "write_durably", unplugged)
        assert flash(drive, "--repack") == bool(stop_at)
    put(drive, {"a.txt": b"newer"})
    assert flash(drive) == 0
    assert contents(drive) == before | {"a.txt": b"newer"}
    assert (drive / "empty").is_dir()
