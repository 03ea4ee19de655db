"""What must hold of every game, asked only through `engine/interface.pyi`."""

import json
import os
import random
import sys
from contextlib import closing

import pytest

from badge.export import reply_lines
from badge.keys import A
from badge.store.log import Log
from engine import games
from engine.game import Game
from engine.moves import DRAWING, OVER
from engine.notation import format_move
from engine.saves.read import Result, unpack_game
from engine.saves.write import pack_game, pack_result
from tests import toy
from tests.playing import finished_game, moves_of, random_rules, snapshot
from tests.sitting import screen, sit
from tests.test_store import opened
from tools.cli import main
from tools.protocol import answer
from tools.simulator.folder import FolderDrive
from tools.simulator.pilot import presses
from ui.page import wrap

WHOLE_GAMES = {"canasta": 40, "lowball": 40}
ASKED_GAMES = os.environ.get("CANASTA_GAMES")


@pytest.fixture(autouse=True)
def with_the_toy(monkeypatch):
    with toy.added(monkeypatch):
        yield


@pytest.fixture(params=[*dict(games.GAMES), "lowball"])
def name(request):
    return request.param


def bots_of(name):
    return [games.load_bot(name, level) for level in (*games.LEVELS, "level-2", "level-5")]


def fresh(name, seed):
    rules = random_rules(random.Random(seed), name)
    return Game(rules, seed, bytes(rules.players))


def test_whole_games_end_without_an_illegal_move(name):
    for seed in range(WHOLE_GAMES.get(name, 12) if ASKED_GAMES is None else int(ASKED_GAMES)):
        game = fresh(name, seed)
        seated = random.Random(seed).choices(bots_of(name), k=game.rules.players)
        for _ in range(200):
            assert all(count < 1000 for count, _ in enumerate(moves_of(game, seated))), seed
            if game.winner() is not None:
                break
            game.next_hand()
        assert Result(pack_result(game)).winner == game.winner(), seed


def test_a_saved_game_resumes_exactly_at_any_move(name):
    phases = set()
    for seed in range(4 if name == "hand_and_foot" else 12):
        game = fresh(name, seed)
        for count, _ in enumerate(moves_of(game, bots_of(name))):
            if count % 5 == 0:
                assert snapshot(unpack_game(pack_game(game))) == snapshot(game)
                phases.add(game.deal.table.phase)
        assert snapshot(unpack_game(pack_game(game))) == snapshot(game)
        assert game.deal.table.phase == OVER
    assert phases > {DRAWING}


@pytest.mark.parametrize("level", [*games.LEVELS, "level-4"])
def test_a_bots_move_does_not_depend_on_hidden_cards(name, level):
    for seed in range(15):
        rules = fresh(name, seed).rules
        asked = {"preset": rules.preset, "players": rules.players, "sides": rules.sides}
        position = answer({"rules": asked | dict(rules.values()), "seed": seed})["position"]
        positions = sys.modules[f"engine.games.{name}.position"]
        deals = [positions.read_position(rules, position)]
        hand, stock = position["hands"][1], position["stock"].replace("r", "")
        position["hands"][1], position["stock"] = stock[: len(hand)], hand + stock[len(hand) :]
        position["stock"] += "r" * (deals[0].table.stock_size - len(position["stock"]))
        deals.append(positions.read_position(rules, position))
        one, other = (deal.view() for deal in deals)
        assert snapshot(deals[0]) != snapshot(deals[1])
        assert snapshot(one) == snapshot(other)
        bot = games.load_bot(name, level)
        assert format_move(bot(one)) == format_move(bot(other))


def test_the_protocol_and_the_arena_serve_it(name, capsys):
    preset = dict(games.GAMES)[name][0]
    played = answer({"rules": {"preset": preset, "players": 2}, "bots": ["normal", "easy"]})
    assert played["played"][0] == "draw" and len(played["scores"]) == 2
    arena = ["arena", "normal", "easy", "--preset", preset, "--games", "4", "--json"]
    if sys.platform == "linux" and sys.version_info < (3, 14):  # where workers inherit the toy
        assert main(arena) == 0
        assert json.loads(capsys.readouterr().out)["rules"]["preset"] == preset


def test_its_coach_judges_every_move_and_says_why_in_two_lines(name):
    request = {"rules": {"preset": dict(games.GAMES)[name][0], "players": 2}}
    played = answer(request | {"bots": ["careless", "easy"]})["played"]
    judged = answer(request | {"moves": played, "judge": True})["judged"]
    assert [each["move"] for each in judged] == played
    assert all(each["lost"] >= 0 and len(wrap(each["why"] or "")) <= 2 for each in judged)


def test_the_shell_changes_to_another_game_logs_it_and_changes_back(tmp_path, capsys):
    def player(app):
        yield from presses("A DOWN LEFT")
        assert "Lowball: hold" in screen(app)
        yield from presses("UP UP A DOWN LEFT B DOWN A")
        assert "No melds in Lowball" in screen(app)
        assert app.game_in_use == "lowball"
        while not app.store.games or app.match:
            yield A
        yield from presses("DOWN DOWN A A A")
        assert "Lowball+\n4 in pairs" in screen(app)
        yield from presses("B B B UP UP A DOWN RIGHT UP A")
        assert "opens with 50" in screen(app)
        assert app.game_in_use == "canasta"

    store = sit(tmp_path, player).store
    capsys.readouterr()
    assert main(["scores", "--file", str(tmp_path), "--format", "json"]) == 0
    [logged] = json.loads(capsys.readouterr().out)
    assert (logged["preset"], logged["options"]["stake"]) == ("lowball", 1000)
    assert min(logged["totals"]) < -32768 and store.game


def test_scores_lists_only_what_the_first_release_can_read(tmp_path):
    other = fresh("lowball", 1)
    list(moves_of(other, bots_of("lowball")))
    with closing(FolderDrive(tmp_path)) as drive:
        log = Log(opened(drive))
        for game in (other, finished_game(1), other):
            log.add(pack_result(game))
        lines = [line.split()[:2] for line in reply_lines(b"SCORES", log, b"") if line]
    assert lines == [[b"BEGIN", b"1"], [b"GAME", b"2"], [b"END"]]
