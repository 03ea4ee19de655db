"""The pages around the table, and how the screens look."""

import os
import random
import re
from itertools import chain
from pathlib import Path

import pytest
from PIL import Image

from badge.keys import A
from badge.store import troubles
from badge.store.log import Log
from badge.store.records import FILE_NAME
from badge.version import VERSION
from engine.games import GAMES, load_bot, rules_type
from engine.games.canasta.rules import Rules
from engine.loader import load
from engine.seating import EXPERT, PERSON
from tests.playing import GAME_NAMES, bots_of, choices, moves_of, random_game, random_rules
from tests.sitting import rules_for, screen, sit, store_before
from tools import SOURCE
from tools.art.canvas import read_drawings
from tools.art.sheets import all_sheets
from tools.art.warning import warning_bitmap
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine
from tools.simulator.pilot import follow, next_move, presses
from ui import words
from ui.page import ROWS, wrap
from ui.play import rules_pages
from ui.texts import section
from ui.tiles import COLUMNS

OPTIONS = dict(Rules().values())
GOLDEN = Path(__file__).parent / "data" / "golden"
SHOTS = {
    "title": "",
    "new-game": "A",
    "table": "A A" + " A" * 9,
    "three-sides": "A DOWN DOWN LEFT LEFT LEFT UP UP A" + " A" * 21,
    "lesson": "DOWN A A A A A SELECT",
    "cup": "DOWN DOWN DOWN A",
}


@pytest.mark.parametrize("name", SHOTS)
def test_golden_screenshot(tmp_path, name):
    is_as_drawn(name, sit(tmp_path, lambda _: iter(presses(SHOTS[name]))))


@pytest.mark.parametrize(("preset", "moves"), [("hand-and-foot", 26), ("modern", 22)])
def test_golden_table(tmp_path, preset, moves):
    def player(app):
        yield from presses("A A")
        for _ in range(moves):
            yield from next_move(app, load_bot(app.game_in_use, "normal"))

    store_before(tmp_path, rules=rules_for(preset, 4))
    is_as_drawn(preset, sit(tmp_path, player))


def is_as_drawn(name, app):
    """After a deliberate change, CANASTA_REDRAW=1 redraws them. Look before you commit."""
    image = app.hardware.display.image()
    if os.environ.get("CANASTA_REDRAW"):
        image.save(GOLDEN / f"{name}.png")
    assert image.tobytes() == Image.open(GOLDEN / f"{name}.png").convert("RGB").tobytes()


def test_the_sprite_sheets_are_what_the_art_tool_draws():
    drawn = all_sheets() | {"warning": warning_bitmap()}
    assert {path.stem: path.read_bytes() for path in (SOURCE / "ui/art").iterdir()} == drawn


def test_every_letter_of_every_text_is_in_the_font():
    drawn = read_drawings("font")
    for path in SOURCE.glob("ui/**/text/*"):
        for letter in set(path.read_text("utf-8")) - set("\n{}[]| "):
            assert letter in drawn, (path.name, letter)


def test_every_note_and_notice_fits():
    for heading in ("new game", "house rules", "settings"):
        notes = [section("notes", heading, game) for game in ("", *dict(GAMES))]
        for line in filter(None, chain(*notes)):
            assert len(wrap(line.split(": ", 1 + (heading == "house rules"))[-1])) == 2, line
    kinds = [
        value for name, value in vars(troubles).items() if name.isupper() and name != "BLOCKING"
    ]
    for kind in [*kinds, "just copied", "stand-in", "no warnings"]:
        heading, *text = section("notices", kind)
        assert len(heading) <= COLUMNS
        assert len(wrap("\n".join(text).strip())) <= ROWS


def test_whoever_is_told_to_hold_b_is_told_for_how_long():
    places = ["README.md", "code.py", "docs/*.md", "ui/**/*.py", "ui/**/*.txt", "lib/**/*.py"]
    paths = [path for place in [*places, "tools/drive/*.py"] for path in SOURCE.glob(place)]
    told = re.compile(r"(?is)\bhold \**B\b.{,50}")
    advice = [found for path in paths for found in told.findall(path.read_text("utf-8"))]
    assert len(advice) > 5
    assert [each for each in advice if not re.search(r"5\s+s", each)] == []


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_move_is_told_in_one_line(game):
    for seed in range(40 if game == "canasta" else 6):
        for move in moves_of(random_game(seed, game), bots_of(game)):
            lines = [words.describe(name, move, 100) for name in ("Player 6", "You")]
            assert max(map(len, lines)) <= COLUMNS, lines


def all_rules_text(rules):
    topics = load(f"ui.games.{rules.game}.pages").TOPICS
    return "\n".join(rules_pages.text_of(topic, rules) for topic in topics)


@pytest.mark.parametrize(("game", "presets"), GAMES, ids=GAME_NAMES)
def test_the_rules_pages_fit_and_describe_every_option_in_force(game, presets):
    for seed in range(20):
        text = all_rules_text(random_rules(random.Random(seed), game))
        assert max(map(len, wrap(text))) <= COLUMNS
    plain = rules_type(presets[0])()
    for option, allowed, _ in plain.options():
        rules = plain.as_preset()
        if option in rules.idle_options():
            rules = rules_for(presets[1], 4)
        before = all_rules_text(rules)
        rules.change(
            option, next(each for each in choices(allowed) if each != getattr(rules, option))
        )
        assert all_rules_text(rules) != before, option


def test_every_option_can_be_set_and_is_remembered_and_logged(tmp_path):
    def play(app):
        yield from presses("A A")
        while not app.store.games:
            yield A
        result = Log(app.store).result(1)
        assert result.rules().house_rules() == list(OPTIONS)
        assert (result.rules().deal, result.rules().draw, result.rules().target) == (14, 2, 4500)
        assert result.seats == bytes([PERSON, PERSON, 2, EXPERT])

    def set_up(_app):
        yield from presses(
            "A UP A" + " LEFT DOWN" * len(OPTIONS) + " B UP A A B UP UP LEFT LEFT LEFT B"
        )

    sit(tmp_path, set_up)
    sit(tmp_path, play)


def test_a_finished_games_deals_can_be_played_again(tmp_path):
    def player(app):
        yield from presses("A A")
        stock = app.match.game.deal.stock
        while app.match:
            yield A
        yield from presses("DOWN DOWN A")
        assert "of 1" in screen(app)
        yield from presses("A A DOWN A")
        assert app.match.game.deal.stock == stock

    store_before(tmp_path, rules=rules_for("badge", 4, target=1000))
    sit(tmp_path, player)


def test_a_game_in_progress_is_not_given_up_without_asking(tmp_path):
    def player(app):
        yield from presses("A A START UP A")
        saved = app.store.game
        yield from presses("DOWN A A")
        assert "A game is in progress" in screen(app)
        yield from presses("B B")
        assert app.store.game == saved != b""

    sit(tmp_path, player)


@pytest.mark.parametrize(
    ("trouble", "advice"),
    [("read only", "eject the drive"), ("full", "drive full"), ("broken", "bad file")],
)
def test_trouble_with_the_drive_is_explained_and_the_game_plays(tmp_path, trouble, advice):
    def player(app):
        assert "Not saving" in screen(app)
        assert advice in screen(app).replace("\n", " ")
        yield from presses("A A A A")
        assert app.match.narrator.turn

    drive = FolderDrive(tmp_path, writable=trouble != "read only")
    if trouble == "full":
        drive.free_bytes = lambda: 0
    elif trouble == "broken":
        (tmp_path / FILE_NAME).write_bytes(b"junk")
    sit(tmp_path, player, drive=drive)


@pytest.mark.parametrize(("key", "saves"), [("A", True), ("B", False)])
def test_a_file_in_pieces_is_saved_to_only_with_leave(tmp_path, capsys, key, saves):
    def player(app):
        assert "canasta flash --repack" in screen(app)
        assert capsys.readouterr().out == "canasta ready\n"
        yield from presses(key + " A A")

    drive = FolderDrive(tmp_path)
    drive.pieces_of = lambda _: 2
    assert (sit(tmp_path, player, drive=drive).store.sequence > 1) == saves


@pytest.mark.parametrize("sound", [0, 1])
def test_the_amplifier_is_on_only_with_sound_and_a_lit_screen(tmp_path, sound):
    seen = set()

    class Watched(Machine):
        def rest(self, most_ms):
            if self.ticks() > 200_000:
                super().rest(most_ms)
            else:
                seen.add((self.display.brightness > 0, self.amplified))
                self._skipped_ms += most_ms

    store_before(tmp_path, sound=sound)
    app = sit(tmp_path, lambda _: presses("A"), Watched)
    assert seen == {(True, bool(sound)), (False, False)}
    assert app.hardware.amplified == bool(sound)


def test_after_the_first_copy_the_screen_says_to_eject_and_reset(tmp_path):
    class JustCopied(Machine):
        def freshly_copied(self):
            return True

    app = sit(tmp_path, lambda _: iter(()), JustCopied, FolderDrive(tmp_path, writable=False))
    assert "Eject the drive" in screen(app)


def test_the_title_says_how_to_copy_as_soon_as_usb_is_connected(tmp_path):
    class PluggedLater(Machine):
        def usb_connected(self):
            return self.ticks() > 0

    def player(app):
        assert "hold B" not in screen(app)
        app.hardware.next_event = lambda: None  # time passes, but nothing is pressed
        yield A
        assert "hold B" in screen(app)

    store_before(tmp_path)
    sit(tmp_path, player, PluggedLater)


@pytest.mark.parametrize("held", [False, True])
def test_handing_over_the_drive_takes_a_long_hold(tmp_path, held):
    class Holding(Machine):
        handed_over = holding = False

        def next_event(self):
            event = super().next_event()
            return None if self.holding and event != A else event

        def hand_over_drive(self):
            self.handed_over = True

    def player(app):
        yield from presses("UP A UP A")
        app.hardware.holding = held
        yield A

    assert sit(tmp_path, player, Holding).hardware.handed_over == held


def test_an_unexpected_exception_is_printed_and_there_is_a_way_back(tmp_path, monkeypatch, capsys):
    def player(app):
        yield from presses("A A")
        with monkeypatch.context() as patch:
            patch.setattr(app.scene, "show", lambda *_: 1 // 0)
            yield A
        assert "Something went wrong" in screen(app)
        yield from presses("A A")
        assert app.match.narrator.turn

    sit(tmp_path, player, errors=1)
    printed = capsys.readouterr()
    assert "ZeroDivisionError" in printed.err
    assert printed.out == "canasta ready\n"


def test_settings_shows_the_release(tmp_path):
    app = sit(tmp_path, lambda app: follow(app, "Settings"))
    assert VERSION in screen(app).splitlines()[0]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_option_has_a_label_and_a_note(game):
    named = [line.split(": ")[0] for line in filter(None, section("notes", "house rules", game))]
    assert sorted(named) == sorted(name for name, _ in rules_type(dict(GAMES)[game][0])().values())


def test_an_option_that_has_no_label_yet_is_shown_by_its_name(tmp_path, monkeypatch):
    def player(app):
        yield from follow(app, "New game, House rules, brand_new")
        assert app.settings.rules.house_rules() == ["brand_new"]
        yield from follow(app, "Back to the preset")
        assert app.settings.rules.house_rules() == []

    more = (*Rules().options(), ("brand_new", (False, True), 1))
    monkeypatch.setattr(Rules, "options", lambda _: more)
    monkeypatch.setattr(Rules, "brand_new", False, raising=False)
    sit(tmp_path, player)
