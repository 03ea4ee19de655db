"""Finding the right drive, and getting it from the right badge."""

import errno
import os
from types import SimpleNamespace

import pytest

from tests.drives import boot_out, built, contents, flash, installed, put
from tests.test_scores import badge_on, needs_pty
from tools import CommandError
from tools.cli import main
from tools.drive import finding, firmware, handover
from tools.simulator.serial_port import PseudoTerminal


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """With nothing connected, until a test says otherwise."""
    state = SimpleNamespace(mounts=[], ports=[], release="6.1.0", file_system="vfat")

    def partitions(**_):
        return [SimpleNamespace(mountpoint=str(m), fstype=state.file_system) for m in state.mounts]

    monkeypatch.setattr(finding.psutil, "disk_partitions", partitions)
    monkeypatch.setattr(finding.platform, "release", lambda: state.release)
    monkeypatch.setattr(firmware, "comports", lambda: state.ports)
    monkeypatch.setattr(finding, "_LABELS", tmp_path / "labels")
    monkeypatch.setattr(finding, "_CHROME_OS", tmp_path / "chromeos")
    return state


@pytest.mark.parametrize("file_system", ["vfat", "msdos", "FAT", "9p"])
def test_the_drive_is_found_among_the_mounts(drive, tmp_path, computer, file_system):
    feather = put(tmp_path / "D", {"boot_out.txt": boot_out(board="feather_m4_express")})
    lettered = drive.rename(tmp_path / "E")
    computer.mounts, computer.file_system = [tmp_path, feather, lettered], file_system
    assert finding.find_drive() == lettered


def test_two_badges_drives_are_listed(drive, tmp_path, computer):
    computer.mounts = [drive, put(tmp_path / "F", {"boot_out.txt": boot_out(uid="BB02")})]
    with pytest.raises(CommandError, match=r"(?s)UID AA01.*UID BB02"):
        finding.find_drive()


def test_a_drive_that_chrome_os_shares_is_found(tmp_path, computer):
    shared = put(tmp_path / "chromeos/removable/CIRCUITPY", {"boot_out.txt": boot_out()})
    assert finding.find_drive() == shared


@pytest.mark.parametrize(
    ("sign", "remedy"),
    [
        (None, "USB data cable"),
        ("media/CIRCUITPY/code.py", "has no boot_out.txt that names"),
        ("media/E/INFO_UF2.TXT", "bootloader. Press reset"),
        ("labels/CIRCUITPY", "udisksctl mount"),
        ("chromeos/fonts", "Share with Linux"),
        (0x8034, "drive is not mounted"),
        (0x0033, "in its bootloader"),
        (0x8033, "runs an Arduino sketch.*board/pybadge/"),
        (0x803D, "runs an Arduino sketch.*board/pygamer/"),
        ("WSL", "mount -t drvfs"),
    ],
)
def test_each_reason_for_no_drive_has_its_remedy(tmp_path, computer, sign, remedy):
    if sign == "WSL":
        computer.release = "5.15.167.4-microsoft-standard-WSL2"
    elif isinstance(sign, int):
        computer.ports = [SimpleNamespace(vid=0x239A, pid=sign)]
    elif sign:
        computer.mounts = list(put(tmp_path, {sign: b""}).glob("media/*"))
    with pytest.raises(CommandError, match=remedy):
        finding.find_drive()


def test_a_drive_that_opens_but_takes_no_write_is_not_writable(drive, monkeypatch):
    def write_protected(_):
        raise OSError(errno.EACCES, "The media is write protected")

    assert handover.is_writable(drive)
    assert list(contents(drive)) == ["boot_out.txt"]
    monkeypatch.setattr(os, "fsync", write_protected)
    assert not handover.is_writable(drive)


@needs_pty
def test_flash_asks_a_running_game_for_the_drive_or_names_the_button(drive, monkeypatch, capsys):
    handed_over = []
    monkeypatch.setattr(handover, "is_writable", lambda _: bool(handed_over))
    put(drive, {"boot.py": built(False)["boot.py"]})
    assert flash(drive) == 1
    assert "5 seconds" in capsys.readouterr().err
    assert flash(drive, "--port", str(drive / "mistyped")) == 1
    assert "cannot open" in capsys.readouterr().err
    with badge_on(PseudoTerminal(), None, lambda: handed_over.append(True)) as path:
        assert flash(drive, "--port", path) == 0
    assert handed_over


@needs_pty
def test_only_the_drives_own_badge_is_asked_and_it_is_followed_to_a_new_name(
    drive, tmp_path, computer, monkeypatch, capsys
):
    asked, moved = [], tmp_path / "CIRCUITPY1"
    put(drive, {"boot.py": built(False)["boot.py"]})

    def restart():
        computer.mounts = [drive, drive.rename(moved)]
        put(drive, {"boot_out.txt": boot_out(uid="BB02")})
        asked.append("AA01")

    monkeypatch.setattr(handover, "is_writable", lambda _: bool(asked))
    with (
        badge_on(PseudoTerminal(), None, lambda: asked.append("BB02")) as other,
        badge_on(PseudoTerminal(), None, restart) as ours,
    ):
        ports = [SimpleNamespace(device=other, serial_number="BB02")]
        monkeypatch.setattr("tools.serial_link.data_comports", lambda: ports)
        assert (flash(drive), flash(drive, "--port", other)) == (1, 1)
        assert "belongs to another board" in capsys.readouterr().err
        ports.append(SimpleNamespace(device=ours, serial_number="aa01"))
        assert flash(drive) == 0
    assert (asked, contents(moved), len(contents(drive))) == (["AA01"], installed(), 1)


@pytest.mark.parametrize("command", ["flash", "backup", "restore", "scores"])
def test_every_command_recognises_an_arduino_sketch(drive, computer, capsys, command):
    computer.ports = [SimpleNamespace(vid=0x239A, pid=0x8033)]
    assert main([command]) == 1
    assert "Arduino sketch, not CircuitPython. To install" in capsys.readouterr().err


@pytest.mark.parametrize("ending", ["", "\r\n", "\r\nboot.py output:\r\n"])
@pytest.mark.parametrize(
    ("version", "model", "said"),
    [
        ("4.1.0", "Adafruit Pybadge", "pybadge has CircuitPython 4.1.0, which is too old"),
        ("5.0.0-beta.3", "Adafruit PyGamer", "circuitpython.org/board/pygamer/"),
        ("6.3.0", "Adafruit Feather M4 Express", "(feather_m4_express) is not a PyBadge"),
        ("10.2.1", "Adafruit Pybadge", "has CircuitPython 10.2.1, but"),
    ],
)
def test_a_boot_out_of_one_line_is_understood(
    drive, computer, capsys, version, model, said, ending
):
    line = f"Adafruit CircuitPython {version} on 2019-08-03; {model} with samd51j19{ending}"
    computer.mounts = [put(drive, {"boot_out.txt": line.encode()})]
    for command in (["flash"], ["flash", str(drive)]):
        assert main(command) == 1
        assert said in capsys.readouterr().err
    assert list(contents(drive)) == ["boot_out.txt"]


def bootloader_info(version, model="PyBadge"):
    text = f"UF2 Bootloader {version} SFHWRO\r\nModel: {model}\r\nBoard-ID: SAMD51J19A-{model}\r\n"
    return {"INFO_UF2.TXT": text.encode()}


@pytest.mark.parametrize(
    ("version", "model", "warns"),
    [
        ("v2.0.0-adafruit.5", "PyBadge", True),
        ("v3.7.0", "PyGamer", True),
        ("v3.9.0", "PyBadge", False),
        ("v3.16.0", "PyBadge", False),
        ("0.6.0", "Feather nRF52840", False),
    ],
)
def test_flash_warns_of_an_old_bootloader(tmp_path, computer, capsys, version, model, warns):
    computer.mounts = [put(tmp_path / "BOOT", bootloader_info(version, model))]
    for command in (["flash"], ["flash", str(tmp_path / "BOOT")]):
        assert main(command) == 1
        said = capsys.readouterr().err
        assert ("before 3.9.0" in said) == warns
        assert (f"board/{model.lower()}/" if "Py" in model else f"board ({model})") in said


def test_a_copy_of_the_bootloaders_file_on_circuitpy_warns_but_does_not_stop(drive, capsys):
    assert flash(put(drive, bootloader_info("v3.6.0"))) == 0
    assert "version 3.6.0" in capsys.readouterr().out


def test_another_board_does_not_hide_a_badge_in_its_bootloader(tmp_path, computer):
    feather = put(tmp_path / "CIRCUITPY", {"boot_out.txt": boot_out(board="feather_m4_express")})
    computer.mounts = [feather, put(tmp_path / "E", bootloader_info("v3.16.0"))]
    with pytest.raises(CommandError, match="the badge's bootloader"):
        finding.find_drive()


@pytest.mark.parametrize("files", [{}, {"boot.py": b"storage.remount('/', False)"}])
def test_a_read_only_drive_without_the_game_is_not_blamed_on_it(drive, monkeypatch, capsys, files):
    monkeypatch.setattr(handover, "is_writable", lambda _: False)
    assert flash(put(drive, files)) == 1
    said = capsys.readouterr().err
    assert "disk check" in said and "game has it" not in said and "Hold B" not in said
    assert ("safe mode" in said) == bool(files)
