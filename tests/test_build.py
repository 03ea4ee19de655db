"""`canasta build`, the wheel, and the command itself."""

import os
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from badge.store.records import FILE_NAME
from tests.drives import built, contents
from tools import SOURCE
from tools.bundler import build as bundle
from tools.cli import main
from tools.files import write_atomically


def test_build_writes_the_drives_files_and_their_zip(tmp_path):
    out = tmp_path / "game.v1"
    assert main(["build", "--out", str(out), "--source"]) == 0
    shipped, plain = ((folder / "ui/words.py").read_text() for folder in (out, SOURCE))
    assert 0 < len(shipped) < len(plain) and "#" not in shipped
    assert main(["build", "--out", str(out)]) == 0
    files = contents(out)
    with zipfile.ZipFile(tmp_path / "game.v1.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    assert {name for name in files if name.endswith(".py")} == {"boot.py", "code.py", "safemode.py"}
    assert {data[:2] for name, data in files.items() if name.endswith(".mpy")} == {b"C\x06"}
    assert b"MIT" in files["ui/lib/adafruit_display_text/LICENSE"]
    assert not any(name.startswith("lib/adafruit") for name in files)
    assert FILE_NAME not in files


def test_build_never_overwrites_anyones_work(tmp_path, capsys):
    (tmp_path / "code.py").write_text("mine")
    assert main(["build", "--out", str(tmp_path)]) == 1
    out = tmp_path / "out"
    main(["build", "--out", str(out), "--source"])
    (out / "ui/words.py").write_text("edited")
    assert main(["build", "--out", str(out), "--source"]) == 1
    assert [path.read_text() for path in (tmp_path / "code.py", out / "ui/words.py")] == [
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
    os.truncate(tmp_path / "ui/app.mpy", 100)
    bundle.write_folder(built(False), tmp_path)
    assert contents(tmp_path) == built(False)


def test_without_mpy_cross_the_game_plays_and_is_built_as_source(tmp_path):
    program = "import sys; sys.modules['mpy_cross'] = None; import canasta; exit(canasta.main())"
    for arguments in (["play", "--headless", "--keys", "A A"], ["build", "--out", "out"]):
        command = [sys.executable, "-c", program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert b"mpy-cross is not installed" in done.stdout
    assert contents(tmp_path / "out") == built(True)


@pytest.mark.parametrize(
    ("system", "machine", "expected"),
    [
        ("linux", "x86_64", {"mpy-cross", "numba"}),
        ("linux", "armv6l", set()),
        ("darwin", "arm64", {"mpy-cross", "numba"}),
        ("darwin", "x86_64", {"mpy-cross"}),
        ("win32", "AMD64", {"mpy-cross", "numba"}),
        ("win32", "ARM64", set()),
    ],
)
def test_compiled_packages_are_asked_for_only_where_they_have_wheels(system, machine, expected):
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text())["project"]
    wanted = map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"])
    computer = {"sys_platform": system, "platform_machine": machine}
    names = {each.name for each in wanted if not each.marker or each.marker.evaluate(computer)}
    assert names & {"mpy-cross", "numba"} == expected


@pytest.mark.skipif(not shutil.which("make"), reason="NOT CHECKED: there is no make")
def test_make_says_that_python_is_too_old(tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(SOURCE / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 0)")
    command = ["make", "play", f"PYTHON=PYTHONPATH=. {sys.executable}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "needs Python 3.11" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_path_that_the_console_cannot_show_is_no_error(canasta, tmp_path):
    done = canasta("build", "--out", "カナスタ", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "カナスタ" / "code.py").is_file()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither signal")
@pytest.mark.parametrize(("kill", "left"), [("SIGTERM", 0), ("SIGKILL", 1)])
def test_a_killed_write_is_tidied_up_at_once_or_by_the_next(tmp_path, kill, left):
    number = int(getattr(signal, kill))
    program = f"import os, canasta; os.fsync = lambda _: os.kill(os.getpid(), {number})"
    command = [sys.executable, "-c", program + "; canasta.main()", "build", "--out", "[x]"]
    subprocess.run(command, cwd=tmp_path)
    assert len(list(tmp_path.rglob("*.part"))) == left
    assert main(["build", "--out", str(tmp_path / "[x]")]) == 0
    assert contents(tmp_path / "[x]") == built(False)


def test_another_programs_part_file_is_left_alone(tmp_path):
    theirs = [tmp_path / f".a.csv.{writer}.part" for writer in (os.getppid(), "download")]
    for path in theirs:
        path.touch()
    write_atomically(tmp_path / "a.csv", b"")
    assert all(path.exists() for path in theirs)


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
