"""`canasta build`, `canasta flash`, and the wheel."""

import os
import subprocess
import sys
import tomllib
import zipfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from badge.records import FILE_NAME
from tests.test_scores import badge_on, needs_pty
from tools import SOURCE, bundle, manifest
from tools.cli import main
from tools.flash import command, target
from tools.folding import Folder
from tools.simulator.serial_port import PseudoTerminal

BOOT_OUT = "Adafruit CircuitPython {} on 2026-05-13; Adafruit Pybadge\r\nBoard ID:{}\r\n"
built = cache(bundle.bundle)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def drive(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "bundle", built)
    monkeypatch.setattr(os, "sync", lambda: None, raising=False)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    drive = tmp_path / "CIRCUITPY"
    drive.mkdir()
    (drive / "boot_out.txt").write_text(BOOT_OUT.format("10.2.1", "pybadge"))
    return drive


def flash(drive, *more):
    return main(["flash", str(drive), *more])


def test_build_writes_the_drives_files_and_their_zip(tmp_path):
    out = tmp_path / "game.v1"
    assert main(["build", "--out", str(out), "--source"]) == 0
    assert (out / "engine/referee.py").read_bytes() == (SOURCE / "engine/referee.py").read_bytes()
    assert main(["build", "--out", str(out)]) == 0
    files = contents(out)
    with zipfile.ZipFile(tmp_path / "game.v1.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    assert {name for name in files if name.endswith(".py")} == {"boot.py", "code.py", "safemode.py"}
    assert {data[:2] for name, data in files.items() if name.endswith(".mpy")} == {b"C\x06"}
    assert b"MIT" in files["lib/adafruit_display_text/LICENSE"]
    assert FILE_NAME not in files


def test_build_never_overwrites_anyones_work(tmp_path, capsys):
    (tmp_path / "code.py").write_text("mine")
    assert main(["build", "--out", str(tmp_path)]) == 1
    out = tmp_path / "out"
    main(["build", "--out", str(out), "--source"])
    (out / "ui/cues.py").write_text("edited")
    assert main(["build", "--out", str(out), "--source"]) == 1
    assert [path.read_text() for path in (tmp_path / "code.py", out / "ui/cues.py")] == [
        "mine",
        "edited",
    ]


def test_build_leaves_somebody_elses_zip_alone(tmp_path):
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        archive.writestr("cat.jpg", "purr")
    before = contents(tmp_path)
    assert main(["build", "--out", str(tmp_path / "photos")]) == 1
    assert contents(tmp_path) == before


def test_a_build_that_stopped_half_way_can_be_run_again(tmp_path):
    bundle.write_folder(built(False), tmp_path)
    os.truncate(tmp_path / "ui/turn.mpy", 100)
    bundle.write_folder(built(False), tmp_path)
    assert contents(tmp_path) == built(False)


def test_folding_writes_numbers_in_and_keeps_line_numbers():
    sources = {
        "kit": b"",
        "kit.sizes": b"ONE, TWO = range(1, 3)\nNAMES = 'ab'\nLOW = -len(NAMES)\n",
        "user": b"from kit import sizes\nfrom kit.sizes import (\n NAMES,\n TWO,\n)\n"
        b"FOUR = TWO * 2\nx = f'{FOUR}\xe2\x99\xa5', sizes.LOW ** 2, NAMES\n",
    }
    assert Folder(sources).fold("user").decode().splitlines() == [
        "from kit import sizes",
        "from kit.sizes import NAMES",
        *[""] * 4,
        "x = f'{(4)}♥', (-2) ** 2, NAMES",
    ]


def test_flash_installs_the_bundle_with_code_py_last_and_then_only_changes(drive, monkeypatch):
    written, write = [], command.write_durably
    monkeypatch.setattr(
        command, "write_durably", lambda p, d: (written.append(p.name), write(p, d))
    )
    assert flash(drive) == 0
    assert built(False).items() <= contents(drive).items()
    assert written[-1] == "code.py"
    written.clear()
    (drive / "ui/cues.mpy").unlink()
    assert (flash(drive), flash(drive)) == (0, 0)
    assert written == ["cues.mpy"]


def test_flash_keeps_the_scores_and_backs_up_the_owners_files(drive, tmp_path):
    theirs = {
        "code.py": b"print('mine')",
        "code.txt": b"print('runs first')",
        "boot.py": b"import usb_midi",
        "settings.toml": b'# wifi\nSSID = "home"\n',
    }
    others = {FILE_NAME: b"scores", "notes.txt": b"shopping"}
    for name, data in (theirs | others).items():
        (drive / name).write_bytes(data)
    flash(drive)
    (drive / "code.py").write_bytes(b"print('mine again')")
    flash(drive)
    on_drive, on_computer = contents(drive), contents(tmp_path / "data")
    assert others.items() <= on_drive.items()
    assert "code.txt" not in on_drive
    assert {*theirs.values(), b"print('mine again')"} <= set(on_drive.values())
    assert {*theirs.values(), b"scores"} <= set(on_computer.values())
    settings = tomllib.loads(on_drive["settings.toml"].decode())
    assert settings == {"SSID": "home"} | bundle.SETTINGS


def test_flash_removes_its_own_stale_files_and_nothing_outside_the_drive(drive, tmp_path):
    flash(drive, "--source")
    (tmp_path / "precious").write_text("keep")
    with (drive / manifest.NAME).open("a") as file:
        file.write("00000000 ../precious\n")
    flash(drive)
    assert contents(drive).keys() == {*built(False), "boot_out.txt"}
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
    installed = {k: v for k, v in contents(drive).items() if command.BACKUP_FOLDER not in k}
    del installed["boot_out.txt"]
    settings = theirs["settings.toml"] + built(False)["settings.toml"]
    assert installed == built(False) | {"settings.toml": settings}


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
    assert contents(drive).keys() == {*built(False), "boot_out.txt"}


def test_flash_names_a_file_that_stands_where_its_folder_must(drive, capsys):
    (drive / "ui").write_text("mine")
    assert flash(drive) == 1
    assert "ui is in the game's way" in capsys.readouterr().err
    assert contents(drive).keys() == {"ui", "boot_out.txt"}


def test_flash_notices_a_file_that_did_not_arrive(drive, monkeypatch, capsys):
    write = command.write_durably
    monkeypatch.setattr(command, "write_durably", lambda path, data: write(path, data[:900]))
    assert flash(drive) == 1
    assert "did not arrive whole" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("boot_out", "free", "complaint"),
    [
        ("", 2_000_000, "not a CircuitPython drive"),
        (BOOT_OUT.format("9.1.4", "pybadge"), 2_000_000, "too old"),
        (BOOT_OUT.format("10.2.1", "feather_m4_express"), 2_000_000, "feather_m4_express"),
        (BOOT_OUT.format("9.2.9", "pygamer"), 700_000, "not enough free space"),
    ],
)
def test_flash_checks_before_it_writes(drive, monkeypatch, capsys, boot_out, free, complaint):
    (drive / "boot_out.txt").write_text(boot_out)
    monkeypatch.setattr(command.shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    assert flash(drive) == 1
    assert complaint in capsys.readouterr().err
    assert list(contents(drive)) == ["boot_out.txt"]


@pytest.mark.parametrize("file_system", ["vfat", "msdos", "FAT"])
def test_the_drive_is_found_among_the_mounts(drive, tmp_path, monkeypatch, file_system):
    lettered = drive.rename(tmp_path / "E")
    mounts = [
        SimpleNamespace(mountpoint=str(path), fstype=file_system) for path in (tmp_path, lettered)
    ]
    monkeypatch.setattr(target.psutil, "disk_partitions", lambda **_: mounts)
    assert target.find_drive() == lettered


@needs_pty
def test_flash_asks_a_running_game_for_the_drive_or_names_the_button(drive, monkeypatch, capsys):
    handed_over = []
    monkeypatch.setattr(target, "is_writable", lambda _: bool(handed_over))
    monkeypatch.setattr("tools.serial_link.data_comports", list)
    assert flash(drive) == 1
    assert "Hold B" in capsys.readouterr().err
    assert flash(drive, "--port", str(drive / "mistyped")) == 1
    assert "cannot open" in capsys.readouterr().err
    with badge_on(PseudoTerminal(), None, lambda: handed_over.append(True)) as path:
        assert flash(drive, "--port", path) == 0
    assert handed_over


def test_the_command_ignores_packages_in_the_current_folder(canasta, tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/__init__.py").touch()
    assert canasta("--help").returncode == 0


def test_the_wheel_adds_one_name_and_works_from_any_folder(tmp_path):
    build = [sys.executable, "-I", "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=SOURCE, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert [path.name for path in site.iterdir() if "dist-info" not in path.name] == ["canasta"]
    # The checkout is taken off the path, so that only the wheel can supply the game.
    libraries = [
        entry
        for entry in sys.path
        if not (SOURCE / entry).is_relative_to(SOURCE) or "site-packages" in entry
    ]
    program = (
        f"import sys; sys.path[:] = {[*libraries, str(site)]}; import canasta; exit(canasta.main())"
    )
    for arguments in (["build", "--out", "out"], ["play", "--headless", "--keys", "A A A"]):
        subprocess.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, check=True)
    assert contents(tmp_path / "out") == built(False)
