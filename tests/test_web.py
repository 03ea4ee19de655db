"""The web page in real Chromium, against the desktop simulator and `canasta scores`."""

import gzip
import io
import json
import time
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from badge.keys import DOWN, NAMES, SELECT, START, A, B
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.records import FILE_BYTES, FILE_NAME
from badge.store.state import Store
from engine.games import GAMES, rules_for
from engine.saves.read import unpack_game
from engine.saves.write import pack_result
from tests.browsing import (
    PATIENCE_MS,
    PHONE,
    PHONE_SIDEWAYS,
    PLAIN_HOST,
    Host,
    Tab,
    built_site,
    launch_options,
    record,
    site_with,
)
from tests.playing import finished_game
from tests.sitting import store_before
from tools import cli, stored
from tools.bundler.build import bundle
from tools.players import bot_named
from tools.simulator import pilot
from tools.simulator.folder import FolderDrive

RELEASED_FILES = sorted((Path(__file__).parent / "data/stored").glob("*.sav.gz"))
OLD_BROWSER = "delete WebAssembly.Suspending;\n"
# The page looks for a new version whenever the player comes back to it.
KEEP_COMING_BACK = "setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 1000)"


@pytest.fixture(scope="module")
def chromium():
    """A function that returns Playwright and the browser, so that a missing one skips the test."""
    with ExitStack() as stack:
        started = []

        def start():
            options = launch_options()
            if not started:
                from playwright.sync_api import sync_playwright

                driver = stack.enter_context(sync_playwright())
                started[:] = driver, stack.enter_context(driver.chromium.launch(**options))
            return started

        yield start


@pytest.fixture
def host(tmp_path):
    with closing(Host(tmp_path / "www")) as host:
        yield host


@pytest.fixture
def visitor(chromium, host):
    """A function that publishes the site and returns a browser that has never seen it."""
    requests = []
    with ExitStack() as stack:

        def new(files=None, **device):
            _, browser = chromium()
            host.publish(files or built_site())
            context = stack.enter_context(browser.new_context(**device))
            context.on("request", lambda request: requests.append(request.url))
            return context

        yield new
    ours = (host.url, host.url.replace("127.0.0.1", PLAIN_HOST), "blob:")
    assert [url for url in requests if not url.startswith(ours)] == []


@pytest.fixture
def badge(tmp_path):
    """The simulator's flash."""
    (tmp_path / "badge").mkdir()
    return tmp_path / "badge"


def to_the_table(app):
    for _ in range(20):
        if app.match and app.match.narrator.turn:
            return
        yield A
    raise AssertionError("A alone no longer starts a game")


def some_moves(count):
    def player(app):
        yield from to_the_table(app)
        for _ in range(count):
            yield from pilot.next_move(app, bot_named(app.game_in_use, "normal"))

    return player


def rest_of_the_hand(app):
    yield from to_the_table(app)
    assert not app.match.game.history
    while not app.match.game.history:
        yield from pilot.next_move(app, bot_named(app.game_in_use, "normal"))
    yield from (A, A)


def game_in(data):
    """A stored file's game in progress. Its clock is left out: starting takes real time."""

    game = unpack_game(stored.opened(data).game)
    return game.seed, list(game.history), bytes(game.journal)


def scores(path, *flags):
    out = path.with_name("expected.txt")
    assert cli.main(["scores", "--file", str(path), "--out", str(out), *flags]) == 0
    return out.read_bytes()


def next_version():
    page = built_site()["index.html"].replace(b"<title>Canasta", b"<title>Next")
    return built_site() | {"index.html": page, "page.css": built_site()["page.css"] + b"\n"}


def released(place, path):
    path.write_bytes(gzip.decompress(RELEASED_FILES[place].read_bytes()))
    return path


@pytest.mark.parametrize(
    ("presets", "device"),
    list(zip(dict(GAMES).values(), ({}, PHONE, PHONE_SIDEWAYS), strict=True)),
    ids=["canasta by keyboard", "hand and foot by touch", "modern by touch, sideways"],
)
def test_a_whole_hand_with_a_reload_looks_as_in_the_simulator(
    visitor, host, badge, presets, device
):
    tab = Tab(visitor(**device), host.url)
    rules = rules_for(presets[0], 4, 2)
    store_before(badge, rules=rules)
    tab.put_file((badge / FILE_NAME).read_bytes())
    tab.open().replay(record(badge, some_moves(5), every=5), by_touch=bool(device))
    tab.page.reload()
    tab.started().replay(record(badge, rest_of_the_hand, every=5), by_touch=bool(device))
    assert game_in(tab.own_file()) == game_in((badge / FILE_NAME).read_bytes())


def test_it_has_sound_lights_and_every_button_and_fits_a_phone(visitor, host, badge):
    tab = Tab(visitor(**PHONE), host.url)
    tab.page.add_init_script(
        """globalThis.tones = [];
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function () {
          tones.push(this.frequency.value);
          start.call(this);
        };"""
    )
    lights = []

    def player(app):
        yield from to_the_table(app)
        yield from (START, DOWN, B, SELECT, B)
        yield from some_moves(2)(app)
        lights.append(app.hardware.lights)

    tab.open().replay(record(badge, player), by_touch=True)
    assert tab.page.evaluate("tones.length") and lights[0]
    levels = lights[0].to_bytes(3, "big")
    color = ",".join(str(round(255 * level / max(levels))) for level in levels)
    assert tab.page.evaluate("lights.style.getPropertyValue('--light')") == f"rgb({color})"

    for width, height in ((390, 750), (375, 553), (844, 350), (667, 331), (1024, 768)):
        tab.page.set_viewport_size({"width": width, "height": height})
        for name in ["#screen", *(f"[data-key={name}]" for name in NAMES), "nav"]:
            box = tab.page.locator(name).bounding_box()
            assert 0 <= box["x"] <= width - box["width"], (name, width)
            assert 0 <= box["y"] <= height - box["height"], (name, width)
        assert tab.page.locator("[data-key=A]").bounding_box()["width"] >= 44


def test_it_resumes_offline_in_a_new_tab_and_still_offers_the_zip(visitor, host, badge):
    context = visitor()
    tab = Tab(context, host.url).open()
    tab.replay(record(badge, some_moves(3), every=10))
    manifest = context.new_cdp_session(tab.page).send("Page.getAppManifest")
    assert not manifest["errors"]
    assert all(icon["src"] in built_site() for icon in json.loads(manifest["data"])["icons"])
    tab.page.close()
    host.close()

    tab = Tab(context, host.url).open()
    tab.replay(record(badge, some_moves(2), every=10))
    tab.click("Install")
    with zipfile.ZipFile(io.BytesIO(tab.download("Download canasta.zip", "link"))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == bundle()


def test_a_new_version_takes_over_only_when_whole_and_keeps_the_game(visitor, host, badge):
    context = visitor()
    tab = Tab(context, host.url).open()
    tab.replay(record(badge, some_moves(3), every=10))
    host.publish(next_version())
    (host.folder / "page.css").write_bytes(b"body {")  # as during an upload
    outcome = """async () => {
      const registration = await navigator.serviceWorker.ready;
      const found = new Promise((resolve) => (registration.onupdatefound = resolve));
      registration.update();
      if (!registration.installing) await found;
      const next = registration.installing;
      await new Promise((resolve) => (next.onstatechange = resolve));
      return next.state;
    }"""
    assert tab.page.evaluate(outcome) == "redundant"

    host.publish(next_version())
    tab.page.evaluate(KEEP_COMING_BACK)
    tab.says("A new version is ready")
    host.close()
    with tab.page.expect_navigation():
        tab.click("Start it")
    tab.started().replay(record(badge, some_moves(2), every=10))
    assert tab.page.title() == "Next"
    assert len(tab.page.evaluate("caches.keys()")) == 1


def test_a_visit_starts_a_new_version_unasked_before_the_first_press(visitor, host):
    tab = Tab(visitor(), host.url).open()
    host.publish(next_version())
    tab.page.reload(wait_until="commit")
    tab.page.wait_for_function("document.title === 'Next'", polling=50)
    tab.started()


def test_a_browser_that_cannot_suspend_plays_after_a_forced_reload_and_updates(
    visitor, host, badge
):
    context = visitor(site_with(OLD_BROWSER))
    tab = Tab(context, host.url, is_stepped=False)
    with context.expect_event(
        "request", lambda request: "/wait?" in request.url, timeout=PATIENCE_MS
    ):
        tab.page.goto(tab.url)
    with tab.page.expect_navigation():
        context.new_cdp_session(tab.page).send("Page.reload", {"ignoreCache": True})
    recording = record(badge, lambda app: iter([DOWN]))

    def wait_to_see(image):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not tab.shows(image):
            assert time.monotonic() < deadline, tab.errors
            tab.page.wait_for_timeout(100)

    wait_to_see(recording.screens[0])
    tab.page.evaluate(  # in one go, or on a slow computer the key would repeat
        """for (const type of ["keydown", "keyup"])
             dispatchEvent(new KeyboardEvent(type, { key: "ArrowDown", code: "ArrowDown" }))"""
    )
    wait_to_see(recording.screens[1])
    host.publish(next_version())
    tab.page.evaluate(KEEP_COMING_BACK)
    with tab.page.expect_navigation():
        tab.click("Start it")
    assert tab.page.title() == "Next"


def test_a_second_tab_waits_its_turn_or_takes_the_game_over(visitor, host, badge):
    context = visitor()
    first = Tab(context, host.url).open()
    second = Tab(context, host.url)
    second.page.goto(second.url)
    second.says("open in another tab")
    first.replay(record(badge, some_moves(3), every=10))
    second.click("Play here instead")
    first.says("open in another tab")
    second.started().replay(record(badge, some_moves(2), every=10))

    first.page.reload()
    first.says("open in another tab")
    second.page.close()
    first.started().replay(record(badge, to_the_table))


def test_on_plain_http_it_plays_and_no_tab_writes_over_another(visitor, host, badge):
    context, url = visitor(), host.url.replace("127.0.0.1", PLAIN_HOST)
    first = Tab(context, url).open()
    first.says("will not work offline: its address is not HTTPS")
    first.settle()
    second = Tab(context, url).open()
    recording = record(badge, some_moves(3), every=10)
    first.replay(recording)
    for name in recording.keys:  # until its first save stops it
        if not second.page.locator("#cover").is_visible():
            second.type(name)
            second.page.evaluate("void goOn()")
            second.page.wait_for_function("!!globalThis.goOn || !cover.hidden", polling=50)
            second.settle()
    second.says("open in another tab")
    assert len(second.download("Download it")) == FILE_BYTES
    assert second.own_file() == first.own_file()


def test_full_storage_is_announced_and_saving_goes_on_when_there_is_room(visitor, host, badge):
    context = visitor()
    tab = Tab(context, host.url)
    tab.page.goto(host.url + "page.css")
    session, origin = context.new_cdp_session(tab.page), tab.page.evaluate("origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    recording = record(badge, some_moves(6), every=10)
    later = recording.keys[len(recording.keys) // 2 :]
    del recording.keys[-len(later) :]
    tab.open().replay(recording)
    tab.says("Not saving: the browser's storage is full")
    assert stored.opened(tab.download("Download it")).game

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.page.locator("#handheld").focus()
    for name in later:
        tab.type(name)
        tab.go_on()
    tab.page.get_by_text("Not saving").wait_for(state="detached")
    tab.settle()
    tab.page.reload()
    assert game_in(tab.started().own_file()) == game_in((badge / FILE_NAME).read_bytes())


def test_refused_storage_is_announced_and_the_game_can_be_taken_away(
    chromium, host, badge, tmp_path
):
    driver, _ = chromium()
    host.publish(built_site())
    (tmp_path / "profile/Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "profile/Default/Preferences").write_text(json.dumps(blocked))
    launch = driver.chromium.launch_persistent_context
    with launch(tmp_path / "profile", **launch_options()) as context:
        tab = Tab(context, host.url).open()
        tab.says("Not saving: the browser refuses storage")
        tab.replay(record(badge, some_moves(3), every=10))
        assert game_in(tab.download("Download it")) == game_in((badge / FILE_NAME).read_bytes())


def test_files_of_every_release_export_as_the_command_does(visitor, host, tmp_path):
    tab = Tab(visitor(), host.url).open()
    tab.click("Scores")
    for place in range(len(RELEASED_FILES)):
        path = released(place, tmp_path / f"release-{place}.sav")
        tab.choose(path)
        tab.page.get_by_role("heading", name=path.name).wait_for()
        assert tab.download("CSV") == scores(path, "--format", "csv")
        assert tab.download("CSV of each hand") == scores(path, "--format", "csv", "--hands")
        exported = tab.download("JSON")
        assert exported == scores(path, "--format", "json")
        assert tab.page.locator("#games-table tr").count() == 1 + len(json.loads(exported)) > 1


def test_it_carries_on_from_a_badge_after_a_question_and_can_go_back(
    visitor, host, badge, tmp_path
):
    tab = Tab(visitor(), host.url).open()
    tab.replay(record(tmp_path, some_moves(2), every=10))
    own, path = tab.own_file(), released(-1, badge / FILE_NAME)
    tab.click("Scores")
    tab.choose(path)
    tab.page.once("dialog", lambda question: question.dismiss())
    tab.click("Carry on from this file…")
    assert tab.download("Download this page's file") == own

    tab.page.on("dialog", lambda question: question.accept())
    with tab.restarting():
        tab.click("Carry on from this file…")
    tab.click("Close")
    tab.replay(record(badge, some_moves(2), every=10))
    (tmp_path / "downloaded.sav").write_bytes(tab.own_file())
    restored = tmp_path / "restored"
    assert cli.main(["restore", str(tmp_path / "downloaded.sav"), "--state", str(restored)]) == 0
    assert scores(restored / FILE_NAME, "--format", "json") == scores(path, "--format", "json")
    assert game_in((restored / FILE_NAME).read_bytes()) == game_in(path.read_bytes())

    tab.click("Scores")
    tab.click("Go back to it…")
    tab.says("The page now plays from the file replaced on")
    assert tab.download("Download this page's file") == own
    tab.page.reload()
    tab.started().click("Scores")
    assert tab.download("Download it") == (tmp_path / "downloaded.sav").read_bytes()


def test_wrong_files_are_refused_by_name_and_names_stay_text(visitor, host, badge, tmp_path):

    tab = Tab(visitor(), host.url).open()
    tab.click("Scores")
    holiday = tmp_path / "<b>holiday.png"
    holiday.write_bytes(built_site()["icon-192.png"])
    tab.choose(holiday)
    tab.says("<b>holiday.png is not a canasta.sav")

    cut = released(-1, tmp_path / "cut.sav")
    cut.write_bytes(cut.read_bytes()[: FILE_BYTES // 2])
    tab.choose(cut)
    tab.says("cut.sav is damaged")
    assert not tab.page.get_by_text("Carry on from this file").count()

    with closing(FolderDrive(badge)) as drive:
        store, game = Store(drive), finished_game(1)
        open_store(store, lambda: None)
        game.players, game.names = bytes([1, 0, 0, 0]), b"<i>Al&lt;,,,"
        Log(store).add(pack_result(game))
    tab.choose(badge / FILE_NAME)
    tab.page.get_by_role("cell", name="<i>Al&lt;", exact=True).wait_for()
    assert not tab.errors
