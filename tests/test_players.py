"""Named players, honest statistics, ratings, and how they are stored and exported."""

import csv
import io

import pytest

from badge.export import reply_lines
from badge.keys import SELECT, A
from badge.store.log import Log
from badge.store.players import Roster
from badge.store.records import SLOTS, slot_block
from badge.store.statistics import Statistics
from engine.bots.rating import chance, even_level, rating_after
from engine.game import HINTED, REPLAYED, Game
from engine.games.canasta.bots import normal
from engine.games.canasta.rules import Rules
from engine.saves.read import Result
from engine.saves.write import pack_result
from engine.seating import KIND_AT_LEVEL, NORMAL, PERSON
from tests.flash_model import Flash
from tests.playing import finished_game
from tests.sitting import rules_for, screen, sit, store_before, stored_in
from tests.test_format import FORMAT_1
from tests.test_store import every_cut, on_disk, opened, spoiled, stored_file
from tools.scores.formats import as_csv
from tools.scores.sources import from_file
from tools.simulator.pilot import follow, next_move, presses

RATINGS = Rules.ratings
TO_PLAYERS = "UP UP A UP A"
SPELL_BA = "UP UP RIGHT UP A"


def to_the_title(app):
    while app.match:
        yield from next_move(app, normal.choose)


def statistics_of(app, number):
    return Statistics(Roster(app.store).players[number].statistics)


@pytest.mark.parametrize("lead", range(-700, 701, 70))
def test_the_chance_of_winning_is_elos(lead):
    found = chance(RATINGS[3] + lead, Rules("classic", 2), bytes((PERSON, NORMAL)))
    assert found / 1000 == pytest.approx(1 / (1 + 10 ** (-lead / 400)), abs=0.003)


def test_partners_and_a_third_side_count_toward_the_chance():
    seats = bytes([PERSON] + [NORMAL] * 5)
    assert chance(RATINGS[3], Rules("badge", 6, 3), seats) == 333
    assert chance(RATINGS[3] + 400, Rules("badge", 4), seats[:4]) == 760


def test_a_rating_moves_by_the_surprise_and_a_newcomers_moves_more():
    assert [rating_after(1000, 20, 250, won) for won in (True, False)] == [1024, 992]
    assert rating_after(1000, 0, 500, True) == 1032


@pytest.mark.parametrize("level", range(1, 9))
def test_the_even_game_is_against_ones_own_rating(level):
    def seats(against):
        return bytes((PERSON, KIND_AT_LEVEL[against]))

    assert even_level(RATINGS[level] + 20, Rules("classic", 2), seats) == level


def test_new_game_offers_eight_opponents_and_suggests_one(tmp_path):
    def player(app):
        yield from presses("A DOWN DOWN DOWN")
        assert "you: level 3, Otto" in screen(app)
        for _ in range(8):
            yield from presses("RIGHT")
            offered.append(screen(app).splitlines()[4].split("◀")[1].rstrip("▶"))
        assert app.settings.partner_level == NORMAL

    offered = []
    sit(tmp_path, player)
    names = ["Wally", "Nico", "Suki", "Leo", "Vera", "Dot", "Hazel", "Otto"]
    assert offered == [f"{name}, level {(at + 3) % 8 + 1}" for at, name in enumerate(names)]


@pytest.mark.parametrize("mark", [HINTED, REPLAYED])
def test_a_marked_game_neither_makes_nor_breaks_a_streak(mark):
    statistics = Statistics(b"")
    for history, marks in (([5000, 0], 0), ([5000, 0], mark), ([0, 5000], mark)):
        game = Game(Rules(), 0, bytes((0, 2, 2, 2)), history)
        game.marks = marks
        statistics.add(Result(pack_result(game)), 0)
    assert (statistics.streak, sum(statistics.won), sum(statistics.played)) == (1, 2, 3)


def test_only_an_unaided_first_try_is_rated_and_a_hint_outlives_the_power(tmp_path):
    def honest_then_hinted(app):
        yield from presses("A A")
        yield from to_the_title(app)
        yield from (A, A, SELECT, A)

    def finish_then_replay(app):
        yield A
        yield from to_the_title(app)
        yield from presses("DOWN DOWN A A A DOWN A")
        yield from to_the_title(app)

    store_before(tmp_path, rules=rules_for("badge", 4, target=1000))
    sit(tmp_path, honest_then_hinted)
    sit(tmp_path, finish_then_replay)
    first, hinted, replayed = games = from_file(tmp_path / "canasta.sav")
    assert [(game["hints"], game["replayed"]) for game in games] == [(0, 0), (1, 0), (0, 1)]
    assert first["rating"] == RATINGS[0] + (-32 if first["winner"] else 32)
    assert hinted["rating"] is replayed["rating"] is None
    assert Roster(stored_in(tmp_path)).players[1].rating == first["rating"]


@pytest.mark.parametrize("hands", [0, 1])
def test_giving_a_game_up_after_its_first_hand_is_a_loss(tmp_path, hands):
    def player(app):
        yield from presses("DOWN A A")
        assert ("a loss" in screen(app).replace("\n", " ")) == bool(hands)
        yield A

    store_before(tmp_path, Game(Rules(), 5, bytes((0, 2, 2, 2)), [900, 100] * hands))
    sit(tmp_path, player)
    games = from_file(tmp_path / "canasta.sav")
    assert [(game["abandoned"], game["winner"]) for game in games] == [(True, 1)] * hands
    statistics = Statistics(stored_in(tmp_path).statistics)
    assert (sum(statistics.played), sum(statistics.won)) == (hands, 0)
    assert [*filter(None, reply_lines(b"SCORES", Log(stored_in(tmp_path)), b""))] == [
        b"BEGIN 0",
        b"END",
    ]


def test_a_second_player_is_named_seated_counted_exported_and_reset(tmp_path):
    def player(app):
        yield from presses(f"{TO_PLAYERS} DOWN A {SPELL_BA} DOWN A {SPELL_BA}")
        assert "That name is taken" in screen(app)
        yield from follow(app, "B, B, B, New game, People, A, A, B, Deal")
        for _ in range(5):
            called.update(screen(app).split() if "Pass the badge to" in screen(app) else ())
            yield A
        assert "Ba" in called
        yield from to_the_title(app)
        assert [sum(statistics_of(app, number).played) for number in (1, 2, 3)] == [1, 1, 0]
        assert sum(statistics_of(app, 1).won) + sum(statistics_of(app, 2).won) == 1
        yield from presses(f"{TO_PLAYERS} DOWN A UP A DOWN A")
        assert [sum(statistics_of(app, number).played) for number in (1, 2)] == [1, 0]
        assert "Ba" in screen(app)

    called = set()
    store_before(tmp_path, rules=rules_for("badge", 2, target=1000))
    sit(tmp_path, player)
    [game] = from_file(tmp_path / "canasta.sav")
    assert (game["player"], game["names"], game["rating"]) == ("Player 1", ["Player 1", "Ba"], None)


def test_the_first_releases_statistics_are_the_first_players(tmp_path):
    def player(app):
        yield from presses("DOWN DOWN DOWN A")
        assert "1 of 3" in screen(app)

    (tmp_path / "canasta.sav").write_bytes(FORMAT_1)
    sit(tmp_path, player)


def rated_result():
    game = finished_game(1)
    game.players, game.names = b"\2\0\0\0", b"Ann,,,"
    return pack_result(game, 1032)


@pytest.mark.parametrize("offset", [0, 3, 7])
def test_a_cut_counts_a_game_for_its_player_exactly_once(offset):
    flash = Flash(stored_file(2), offset)

    def finish():
        store = opened(flash)
        if store.game:
            store.game = b""
            Log(store).add(rated_result())

    for _ in every_cut(flash, finish):
        finish()
        ann = Roster(opened(flash)).players[2]
        assert (opened(flash).games, ann.rating, ann.rated_games) == (3, 1032, 1)
        assert flash.neighbours_are_whole()


@pytest.mark.parametrize("lost", ["the annex", "every state"])
def test_damaged_players_are_counted_again_from_the_log(tmp_path, lost):
    with on_disk(tmp_path, stored_file(2)) as drive:
        store = opened(drive)
        Log(store).add(rated_result())
    slots = [store.annexes[1]] if lost == "the annex" else range(SLOTS)
    data = spoiled((tmp_path / "canasta.sav").read_bytes(), *map(slot_block, slots))
    with on_disk(tmp_path, data) as drive:
        opened(drive)
        players = Roster(opened(drive)).players
    assert (players[2].name, players[2].rating) == ("Ann", 1032)
    assert [sum(Statistics(players[each].statistics).played) for each in (1, 2)] == [2, 1]


def test_the_export_adds_its_columns_at_the_end(tmp_path):
    with on_disk(tmp_path, FORMAT_1) as drive:
        Log(opened(drive)).add(rated_result())
    games, game = from_file(tmp_path / "canasta.sav"), finished_game(1)
    old, *_, last = rows = list(csv.DictReader(io.StringIO(as_csv(games, True))))
    assert " ".join(rows[0]) == (
        "game rules house_rules players sides level seats seed hand score_0 score_1 score_2 "
        "total_0 total_1 total_2 player hints replayed abandoned rating "
        "canastas_0 canastas_1 canastas_2 went_out stood_in"
    )
    assert [old[name] for name in ("player", "hints", "rating", "canastas_0")] == [""] * 4
    assert (last["player"], last["hints"], last["rating"]) == ("Ann", "0", "1032")
    assert games[-1]["hands"][-1]["canastas"] == [melds.canastas for melds in game.deal.table.melds]
    assert games[-1]["hands"][-1]["went_out"] == game.deal.table.went_out
