"""`canasta web` and the page's displayio, without a browser."""

import io
import json
import random
import shutil
import subprocess
import sys
import urllib.request
from contextlib import closing

import bitmaptools
import displayio
import pytest

from tests.browsing import Host
from tools import SOURCE, cli
from tools.simulator.screen import Screen
from tools.vm.host import MissingToolError
from tools.web import site
from tools.web.browser import bitmaptools as page_bitmaptools
from tools.web.browser import displayio as page_displayio
from tools.web.browser.painting import paint, sprites_in

SMALL_SITE = {"index.html": b"one", "python/old.zip": b"", site.SERVICE_WORKER: b"// worker"}


def random_scene(graphics, tools, seed):
    """Nested, scaled and hidden groups of grids, some partly clear and some off the screen."""
    dice = random.Random(seed)
    root = graphics.Group()
    for _ in range(6):
        group = graphics.Group(scale=dice.choice((1, 2)), x=dice.randrange(-30, 150))
        inner = graphics.Group(y=dice.randrange(-20, 70))
        bits = dice.choice((1, 4))
        sheet, palette = graphics.Bitmap(21, 10, 1 << bits), graphics.Palette(1 << bits)
        data = io.BytesIO(dice.randbytes(200))
        tools.readinto(sheet, data, bits, reverse_pixels_in_element=True)
        for index in range(1 << bits):
            palette[index] = dice.getrandbits(24)
        palette.make_transparent(1)
        shape = {"width": 4, "height": 3, "tile_width": 7, "tile_height": 5}
        grid = graphics.TileGrid(sheet, pixel_shader=palette, x=dice.randrange(-9, 9), **shape)
        for place in range(12):
            grid[place] = dice.randrange(6)
        inner.append(grid)
        group.append(inner)
        root.append(group)
        grid.hidden = dice.random() < 0.2
    return root


@pytest.mark.parametrize("seed", range(5))
def test_the_page_draws_what_blinka_draws(seed):
    screen = Screen()
    screen.root_group = random_scene(displayio, bitmaptools, seed)
    drawn = paint(list(sprites_in(random_scene(page_displayio, page_bitmaptools, seed))))
    assert len(set(drawn)) > 2
    assert drawn == screen.image().convert("RGBA").tobytes()


def test_without_node_it_says_so_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert cli.main(["web", "--out", str(tmp_path / "site")]) == 1
    assert "needs Node.js" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_without_the_registry_it_says_so_and_writes_nothing(tmp_path, monkeypatch, capsys):
    if not shutil.which("npm"):
        raise MissingToolError("the web page: install Node.js and npm")
    with closing(Host(tmp_path)) as empty:
        for name, value in {"registry": empty.url, "cache": str(tmp_path / "cache")}.items():
            monkeypatch.delenv(f"NPM_CONFIG_{name.upper()}", raising=False)
            monkeypatch.setenv(f"npm_config_{name}", value)
        monkeypatch.setenv("npm_config_noproxy", "127.0.0.1")
        assert cli.main(["web", "--out", str(tmp_path / "site")]) == 1
    assert "npm could not fetch Pyodide" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_the_lock_file_names_no_registry():
    lock = json.loads((SOURCE / "tools/web/package-lock.json").read_bytes())
    assert "node_modules/pyodide" in lock["packages"]
    assert not any("resolved" in package for package in lock["packages"].values())


def test_a_site_replaces_an_earlier_one_and_nothing_else(tmp_path):
    folder = tmp_path / "site"
    (folder / ".git").mkdir(parents=True)
    site.write_site(SMALL_SITE, folder)
    before = (folder / site.SERVICE_WORKER).read_bytes()
    (folder / "CNAME").write_text("mine")
    (tmp_path / "outside").write_text("mine")
    (folder / site.LISTING).write_text(json.dumps([*SMALL_SITE, "../outside"]))

    site.write_site({"index.html": b"two", site.SERVICE_WORKER: b"// worker"}, folder)
    assert (folder / "index.html").read_bytes() == b"two"
    assert (folder / site.SERVICE_WORKER).read_bytes() != before
    assert not (folder / "python/old.zip").exists()
    assert (folder / "CNAME").exists() and (tmp_path / "outside").exists()


@pytest.mark.parametrize(("out", "why"), [(".", "holds other files"), ("index.html", "is a file")])
def test_someone_elses_folder_is_refused(tmp_path, capsys, out, why):
    (tmp_path / "index.html").write_text("mine")
    assert cli.main(["web", "--out", str(tmp_path / out)]) == 1
    assert why in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mine"


def test_it_serves_the_site_on_loopback(tmp_path):
    program = (
        "import sys; from tools import cli; from tools.web import command;"
        f"command.site_files = lambda: {SMALL_SITE!r}; sys.exit(cli.main())"
    )
    command = [sys.executable, "-c", program, "web", "--serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stdout if line.startswith("Play at")).split()[2]
            assert url.startswith("http://127.0.0.1:")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(url) as response:
                assert response.read() == b"one"
        finally:
            server.terminate()
