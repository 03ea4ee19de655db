"""What three games in one badge need: a game in progress, a record and house rules for each."""

import json
from contextlib import closing

import pytest

from badge.store.challenges import UNFINISHED, Tries
from badge.store.log import Log
from badge.store.paused_games import switch_to_game
from badge.store.players import Roster
from badge.store.statistics import Statistics
from engine.game import Game
from engine.games import load_bot, rules_for
from engine.notation import parse_move
from engine.saves.read import Result, game_in, unpack_game
from engine.saves.write import pack_game, pack_result
from engine.seating import NORMAL, PERSON
from engine.set_deals import deal_from
from tests.playing import GAME_NAMES
from tests.sitting import screen, sit, stored_in
from tests.test_store import opened
from tools.cli import main
from tools.players import play_out
from tools.simulator.folder import FolderDrive
from tools.simulator.pilot import presses

SEATS = bytes((PERSON, NORMAL))
NEXT_GAME = "START UP A DOWN A DOWN {} UP A"


def begun(preset):
    game = Game(rules_for(preset, 2), 1, SEATS)
    game.play(parse_move("draw"))
    return game


def finished(preset, seed=1):
    game = Game(rules_for(preset, 2), seed, SEATS)
    play_out(game, [load_bot(game.rules.game, "normal")] * 2)
    return game


def test_each_game_keeps_its_own_game_in_progress_across_a_restart(tmp_path):
    hands = {}

    def start_all(app):
        for keys in ("A A", NEXT_GAME.format("RIGHT RIGHT"), NEXT_GAME.format("RIGHT RIGHT")):
            yield from presses(keys + " A")
            game = app.match.game
            hands[game.rules.game] = bytes(game.deal.hands[0]), bytes(game.journal)

    def go_back(app):
        for key in ("DOWN", "DOWN", "UP"):  # the last one played is listed first
            yield from presses("A")
            assert all(name in screen(app) for name in ("Canasta", "Hand and Foot", "Modern"))
            yield from presses(key + " A")
            game = app.match.game
            found[game.rules.game] = bytes(game.deal.hands[0]), bytes(game.journal)
            yield from presses("START UP A")

    found = {}
    sit(tmp_path, start_all)
    sit(tmp_path, go_back)
    assert len(hands) == 3 and found == hands
    assert len(stored_in(tmp_path).paused_games()) == 2


@pytest.mark.parametrize("writes", range(3))
def test_a_failed_change_of_games_loses_neither(tmp_path, monkeypatch, writes):
    saved = {game.rules.game: pack_game(game) for game in map(begun, ("badge", "modern"))}
    with closing(FolderDrive(tmp_path)) as drive:
        store = opened(drive)
        store.game = saved["canasta"]
        assert switch_to_game(store, "modern") and not store.game
        store.game = saved["modern"]
        store.save()
        write, allowed = store.records.write, iter(range(writes))

        def cut(block, kind, number, parts):
            if next(allowed, None) is None:
                store.records.rewrite(block, bytes(512))
                raise OSError
            write(block, kind, number, parts)

        monkeypatch.setattr(store.records, "write", cut)
        assert switch_to_game(store, "canasta") == (writes == 2)
    for name, packed in saved.items():
        with closing(FolderDrive(tmp_path)) as drive:
            store = opened(drive)
            assert switch_to_game(store, name) and store.game == packed


def test_a_game_that_cannot_be_put_aside_is_not_replaced_unasked(tmp_path):
    def player(app):
        yield from presses("A A START UP A")
        app.store.trouble = app.known_trouble = "broken"
        yield from presses("DOWN A DOWN LEFT UP A")
        assert "A game is in progress" in screen(app)
        yield from presses("B")
        assert game_in(app.store.game) == "canasta"

    sit(tmp_path, player)


def test_each_game_keeps_its_own_house_rules_and_table(tmp_path):
    def change(app):
        yield from presses("A DOWN DOWN RIGHT UP UP UP A RIGHT B DOWN DOWN LEFT")
        assert "Modern League▶" in screen(app) and "4 in pairs" in screen(app)

    def come_back(app):
        yield from presses("A DOWN RIGHT")
        assert "Badge+" in screen(app) and "6 in trios" in screen(app)

    sit(tmp_path, change)
    assert sit(tmp_path, come_back).settings.rules.house_rules() == ["deal"]


def test_the_family_game_is_one_choice():
    family = dict(rules_for("hand-and-foot-family").values())
    changed = family.items() - dict(rules_for("hand-and-foot").values()).items()
    assert dict(changed) == {"deal": 11, "closed": False, "wild_books": False} | dict.fromkeys(
        ("more_wilds", "red_fine", "must_discard"), True
    )


def test_statistics_and_ratings_are_kept_and_exported_by_game(tmp_path, capsys):
    ratings = {"classic": 1010, "hand-and-foot": 1020, "modern": 1030}
    with closing(FolderDrive(tmp_path)) as drive:
        log = Log(opened(drive))
        for preset, rating in [*ratings.items(), ("modern", 1040)]:
            log.add(pack_result(finished(preset), rating))
    player = Roster(stored_in(tmp_path)).players[1]
    records = [player.at(game) for game in ("canasta", "hand_and_foot", "modern")]
    assert [record.rating for record in records] == [1010, 1020, 1040]
    assert [sum(Statistics(record.statistics).played) for record in records] == [1, 1, 2]
    assert main(["scores", "--file", str(tmp_path), "--format", "json"]) == 0
    _, foot, modern, _ = json.loads(capsys.readouterr().out)
    assert (foot["preset"], len(foot["hands"]), foot["options"]["take"]) == ("hand-and-foot", 4, 7)
    assert modern["options"]["specials"] == 4


def test_challenges_are_kept_by_game_and_all_of_them_fit(tmp_path):
    with closing(FolderDrive(tmp_path)) as drive:
        store = opened(drive)
        for number, game in enumerate(GAME_NAMES):
            for deal in range(1, Tries(store, 1, game).deals + 1):
                Tries(store, 1, game).note(deal, UNFINISHED, 0)
            Tries(store, 1, game).note(deal, number - 9000, 251)
        assert [Tries(store, 1, game).leads(100) for game in GAME_NAMES] == [
            (UNFINISHED, 0),
            (-8999, 251),
            (-8998, 251),
        ]


def test_a_dream_hand_wins_the_game_at_once_whatever_the_totals():
    line = "modern/0,19000/88888KKKKK222,45/,/J/25/specials=11/target=20000"
    game = Game(deal_from(line).table.rules, 0, SEATS, [0, 19000], set_up=lambda: deal_from(line))
    for move in ("draw", "show"):
        game.play(parse_move(move))
    assert game.totals()[0] < game.totals()[1]
    assert game.winner() == Result(pack_result(game)).winner == 0


@pytest.mark.parametrize(
    ("totals", "hands", "winner"), [([9, 5], 3, None), ([9, 5], 4, 0), ([5, 5], 4, None)]
)
def test_hand_and_foot_is_won_after_its_deals_unless_tied(totals, hands, winner):
    assert rules_for("hand-and-foot").winner(totals, hands) == winner


def test_a_total_beyond_sixteen_bits_is_saved():
    rules = rules_for("hand-and-foot", 6)
    game = Game(rules, 1, bytes(6), [36600, -11200] * 3)
    assert unpack_game(pack_game(game)).totals() == [109800, -33600]
