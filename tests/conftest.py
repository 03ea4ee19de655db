import os
import subprocess
import sys

import pytest

import tools.simulator.screen  # noqa: F401 (sets Blinka up before any screen imports displayio)
from tests.drives import boot_out, built, put
from tools.vm import host

os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test may touch the real user's scores or backups."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)


@pytest.fixture(autouse=True)
def same_games_loaded():
    """The toy game must not outlive its test."""
    yield
    for name in [name for name in sys.modules if ".games.lowball" in name]:
        del sys.modules[name]


@pytest.fixture
def drive(tmp_path, monkeypatch):
    """A new badge's drive, on a computer with no serial ports."""
    monkeypatch.setattr("tools.flash.command.bundle", built)
    monkeypatch.setattr("tools.serial_link.data_comports", list)
    monkeypatch.setattr(os, "sync", lambda: None, raising=False)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return put(tmp_path / "CIRCUITPY", {"boot_out.txt": boot_out()})


@pytest.fixture
def canasta(tmp_path):
    """Runs the command in a process of its own, away from the checkout."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "canasta", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120, **options)

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A missing VM skips its tests with the reason, but fails them in CI."""
    try:
        return (yield)
    except host.MissingToolError as missing:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"NOT CHECKED: {missing}")
