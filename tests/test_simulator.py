"""`canasta play`."""

import os
import re

import pygame
import pytest
from PIL import Image

from badge.keys import A
from tests.sitting import screen, sit
from tools.cli import main
from tools.simulator.machine import SwitchedOff
from tools.simulator.terminal import rows_of
from tools.simulator.window import Window
from ui.cues import GREEN


def test_a_seeded_headless_run_repeats_exactly(canasta, tmp_path):
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        keys = ("--keys", "A A a, RIGHT UP")
        done = canasta("play", "--headless", "--seed", seed, *keys, "--screenshot", f"{name}.png")
        assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"canasta ready", b"")
    a, b, c = (Image.open(tmp_path / f"{name}.png") for name in "abc")
    assert a.size == (160, 128)
    assert a.tobytes() == b.tobytes() != c.tobytes()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("--keys", "A JUMP"), b"JUMP is no button"),
        (("--seed", "-1"), b"whole number"),
        (("--screenshot", "no/such/shot.png"), b"there is no folder"),
        (("--autoplay", "1", "--screenshot", "shot.png"), b"draws nothing"),
    ],
)
def test_bad_arguments_get_a_clear_error(canasta, arguments, complaint):
    done = canasta("play", "--headless", *arguments)
    assert done.returncode and complaint in done.stderr and b"Traceback" not in done.stderr


def test_a_read_only_folder_leaves_the_game_playable(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["play", "--headless", "--state", str(tmp_path), "--keys", "A A A A"]) == 0
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="needs no display")
def test_with_no_display_it_draws_in_the_terminal(canasta):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    done = canasta("play", input=b"\x1b[Ba", env=environment | {"COLUMNS": "160", "LINES": "66"})
    assert done.returncode == 0
    assert done.stdout.decode().count("▀") > 160 * 64  # the title, and then what changed


def test_a_terminal_cell_holds_two_pixels():
    image = Image.frombytes("RGB", (2, 2), bytes((1, 2, 3) * 2 + (4, 5, 6) * 2))
    assert rows_of(image) == ["\x1b[38;2;1;2;3;48;2;4;5;6m▀▀\x1b[0m"]


def test_the_window_shows_the_screen_and_the_lights_and_takes_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = Window()
    app = sit(tmp_path, lambda _: iter([A, A]))
    app.hardware.lights = GREEN
    window.show(app.hardware)
    assert re.search("Your turn|take the pile", screen(app))
    assert window.surface.get_at((402, 402))[:3] == app.hardware.display.image().getpixel((80, 80))
    assert window.surface.get_at((400, 658))[:3] == (0, 255, 0)
    window.surface = pygame.display.set_mode((700, 500), pygame.RESIZABLE)
    pygame.event.post(pygame.event.Event(pygame.WINDOWSIZECHANGED))
    window.events()
    window.show(app.hardware)
    shown = pygame.image.tobytes(window.surface.subsurface((110, 26, 480, 384)), "RGB")
    assert shown == app.hardware.display.lit_image().resize((480, 384), 0).tobytes()
    window.tone(440)
    assert pygame.mixer.get_busy()
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.event.Event(kind, key=pygame.K_SPACE))
    assert window.events() == [A, A + 8]
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    with pytest.raises(SwitchedOff):
        window.events()
    window.close()
