"""House rules in the form, in the bots' play, and as earlier releases' commands meet them."""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
from contextlib import closing

import pytest

from badge.keys import LEFT, RIGHT, A
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.state import Store
from engine.game import CUP, Game
from engine.games import load_bot, rules_for
from engine.moves import OVER
from engine.saves.read import unpack_rules
from engine.saves.write import pack_result, pack_rules
from tests.playing import finished_game, moves_of, random_rules
from tests.sitting import screen, sit, store_before
from tests.test_scores import badge_on, needs_pty
from tools import SOURCE
from tools.cli import main
from tools.protocol import answer
from tools.simulator.folder import FolderDrive
from tools.simulator.pilot import follow, go_to
from tools.simulator.serial_port import PseudoTerminal

BOTS = ["easy", "normal", "level-5", "expert"]


def changed(preset, players=2, **options):
    rules = rules_for(preset, players)
    for option, value in options.items():
        rules.change(option, value)
    return rules


def discard_of(bot, hand, **options):
    rules = {"preset": "hand-and-foot", "players": 2} | options
    position = {"hands": [hand, "56"], "melds": ["KKK", ""], "pile": "6", "stock": "TJ4568QK" * 3}
    return answer({"rules": rules, "position": position, "bots": [bot, None]})["played"][-1]


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_sheds_a_dear_black_three_and_keeps_prized_sevens(bot):
    assert discard_of(bot, "b459A", black_cost=100) == "discard b"
    assert discard_of(bot, "7TJ", sevens=3000) != "discard 7"


@pytest.mark.parametrize("game", ["hand_and_foot", "modern"])
def test_every_option_is_stored(game):
    for seed in range(50):
        rules = random_rules(random.Random(seed), game)
        for is_brief in (False, True):
            assert unpack_rules(pack_rules(rules, is_brief)).values() == rules.values()


def test_a_target_ends_the_game_in_place_of_the_deals():
    rules = changed("hand-and-foot", target=5000, deals=1)
    outcomes = [rules.winner(totals, 2) for totals in ([4995, 0], [5000, 0], [6000, 6000])]
    assert outcomes == [None, 0, None] and rules.winner([9000, 5], 1) == 0


def test_the_form_groups_options_and_hides_those_with_no_effect(tmp_path):
    def player(app):
        yield from follow(app, "New game, House rules, Card values")
        assert "Red 3 costs" not in screen(app)
        yield from follow(app, "Red 3 fine")
        assert "Red 3 costs" in screen(app)
        yield from follow(app, "B, The game, Points to win")
        assert "Hands in a game" not in screen(app) and "5000" in screen(app)

    store_before(tmp_path, rules=rules_for("hand-and-foot"))
    assert sit(tmp_path, player).settings.rules.house_rules() == ["red_fine", "target"]


@pytest.mark.parametrize("preset", ["hand-and-foot", "modern"])
def test_a_table_of_two_is_offered_quick_hands_most_of_which_end_with_someone_out(tmp_path, preset):
    def player(app):
        yield from follow(app, "New game, Quick hands")
        yield from go_to(app, "Table")
        yield RIGHT
        assert "Quick hands" not in screen(app)
        yield LEFT
        yield from go_to(app, "Deal")
        yield A
        dealt.append(app.match.game.rules)
        assert not app.settings.rules.house_rules()

    dealt, outs = [], 0
    store_before(tmp_path, rules=rules_for(preset, 2))
    sit(tmp_path, player)
    for seed in range(80):
        game = Game(dealt[0], seed, bytes(2))
        list(moves_of(game, [load_bot(game.rules.game, "normal")]))
        outs += game.deal.table.phase == OVER and game.deal.table.went_out is not None
    assert outs > 40


@pytest.fixture
def logged(tmp_path):
    """A store whose first three games are as the second release could have played them."""
    old = [rules_for("badge", 2), changed("hand-and-foot", deals=1), changed("modern", target=1000)]
    new = [
        changed("hand-and-foot", deals=1, black_cost=100),
        changed("hand-and-foot", deals=5),
        changed("modern-league", target=1000),
        changed("modern", target=1000, draw=2),
    ]
    with closing(FolderDrive(tmp_path)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        for rules in old + new:
            game = finished_game(1, rules)
            game.marks = CUP
            Log(store).add(pack_result(game))
        yield store


@needs_pty
def test_the_export_has_every_game_with_its_options(logged, capsys):
    with badge_on(PseudoTerminal(), logged) as port:
        assert main(["scores", "--port", port, "--format", "json"]) == 0
    games = json.loads(capsys.readouterr().out)
    assert (len(games), games[3]["options"]["black_cost"]) == (7, 100)
    assert games[5]["preset"] == "modern-league"


@needs_pty
@pytest.mark.parametrize(("release", "numbers"), [("f028683", [1]), ("1248a4a", [1, 2, 3])])
def test_an_earlier_releases_command_gets_the_games_that_it_can_read(
    logged, tmp_path, release, numbers
):
    archive = subprocess.run(["git", "-C", SOURCE, "archive", release], capture_output=True)
    if archive.returncode:
        pytest.skip(f"NOT CHECKED: this copy has no history with the release {release}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(old := tmp_path / release)
    program = "import sys, tools.cli; assert sys.argv.pop() in tools.__file__; tools.cli.main()"
    paths = {"PYTHONPATH": os.pathsep.join(map(str, (old, old / "lib")))}
    with badge_on(PseudoTerminal(), logged) as port:
        command = [sys.executable, "-P", "-c", "import code;" + program, "scores", "--port", port]
        printed = subprocess.check_output(
            [*command, "--format", "json", release], env=os.environ | paths, cwd=tmp_path
        )
    assert [game["number"] for game in json.loads(printed)] == numbers
