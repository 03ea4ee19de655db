"""When the heap runs out, nothing stored is lost and the player is told."""

from itertools import count

import pytest

from badge.keys import SELECT, A
from badge.store.log import Log
from badge.store.players import Roster
from badge.store.records import Records
from badge.store.statistics import Statistics
from engine.game import HINTED, STOOD_IN, Game
from engine.games import load_bot
from engine.games.canasta.bots import expert
from engine.saves.read import unpack_game
from engine.seating import EXPERT, NORMAL, PERSON
from tests.sitting import rules_for, screen, sit, store_before, stored_in
from tools.simulator.pilot import follow, next_move


def run_out(*_):
    raise MemoryError


def words(app):
    return " ".join(screen(app).split())


def test_a_bot_with_no_room_stops_the_game_and_no_weaker_one_moves(tmp_path, monkeypatch):
    def player(app):
        yield A
        with monkeypatch.context() as patch:
            patch.setattr(expert, "choose", run_out)
            while app.match:
                game = app.match.game
                yield A
        assert "Out of memory" in screen(app)
        saved = unpack_game(stored_in(tmp_path).game)
        assert (saved.journal, saved.marks, saved.deal.table.turn) == (game.journal, 0, 1)
        yield from follow(app, "A, Continue")
        assert len(app.match.game.journal) > len(saved.journal)

    store_before(tmp_path, Game(rules_for("badge", 2), 1, bytes((PERSON, EXPERT))))
    sit(tmp_path, player, errors=1)


def test_a_source_bundle_announces_a_stand_in_and_unrates_the_game(tmp_path, monkeypatch):
    def player(app):
        while "stands in" not in words(app):
            yield A
        assert unpack_game(stored_in(tmp_path).game).marks == STOOD_IN
        yield A
        while "START:rematch" not in screen(app):
            assert "stands in" not in words(app)
            yield A
        assert "Not rated: a bot stood in" in screen(app)

    monkeypatch.setattr("ui.table.bot_seat.IS_SOURCE", True)
    monkeypatch.setattr(expert, "choose", run_out)
    store_before(tmp_path, Game(rules_for("badge", 2, target=1000), 1, bytes((PERSON, EXPERT))))
    sit(tmp_path, player)
    assert Log(stored_in(tmp_path)).result(1).rating == 0


def test_a_source_bundle_says_that_it_cannot_warn_and_plays_on(tmp_path, monkeypatch):
    def player(app):
        yield from follow(app, "Continue, A")
        assert "warnings are now off" in words(app)
        yield A
        assert app.match.game.journal and app.match.narrator.turn

    monkeypatch.setattr("ui.coach.warning.IS_SOURCE", True)
    monkeypatch.setattr("ui.coach.warning.price", run_out)
    store_before(tmp_path, Game(rules_for("badge", 2), 1, bytes((PERSON, NORMAL))), warnings=1)
    sit(tmp_path, player)


@pytest.mark.parametrize(
    ("failing", "said", "marks"),
    [("think", "No memory for a hint", 0), ("reason", "No memory to say why", HINTED)],
)
def test_a_source_bundle_hints_as_far_as_it_has_room(tmp_path, monkeypatch, failing, said, marks):
    def player(app):
        yield from follow(app, "Continue")
        yield from (SELECT, A)
        assert said in words(app) and app.match.narrator.turn
        assert unpack_game(stored_in(tmp_path).game).marks == marks

    monkeypatch.setattr("ui.coach.hint.IS_SOURCE", True)
    monkeypatch.setattr("ui.coach.hint." + failing, run_out)
    store_before(tmp_path, Game(rules_for("badge", 2), 1, bytes((PERSON, NORMAL))))
    sit(tmp_path, player)


@pytest.mark.parametrize("failing_write", range(4))
def test_a_game_is_logged_once_wherever_the_heap_runs_out(tmp_path, monkeypatch, failing_write):
    write, writes = Records.write, count()

    def player(app):
        def write_or_run_out(*arguments):
            is_ending = app.match and app.match.game.winner() is not None
            (run_out if is_ending and next(writes) == failing_write else write)(*arguments)

        monkeypatch.setattr(Records, "write", write_or_run_out)
        while not (app.store.games and "Learn to play" in screen(app)):
            yield from next_move(app, load_bot("canasta", "normal"))

    store_before(tmp_path, Game(rules_for("badge", 2, target=1000), 1, bytes((PERSON, NORMAL))))
    assert len(sit(tmp_path, player, errors=1).hardware.errors) == 1
    store = stored_in(tmp_path)
    record = Roster(store).players[1]
    assert (store.games, store.game, record.rated_games) == (1, b"", 1)
    assert sum(Statistics(record.statistics).played) == 1
    assert Log(store).read_copy(1, 0) == Log(store).read_copy(1, 1) is not None
