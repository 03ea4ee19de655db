"""No wait is dead, and what has been earned is stored before any of them."""

from copy import deepcopy
from itertools import chain
from types import SimpleNamespace

import pytest

from badge.keys import RELEASED, SELECT, START, A, B
from badge.store.challenges import UNFINISHED, Tries
from badge.store.players import Roster
from engine.bots.endgame import Count
from engine.cards import KINDS, NATURALS
from engine.game import Game
from engine.games.canasta.bots.expert import EXPERT as EXPERT_OF_CANASTA
from engine.moves import MELD, TAKE
from engine.replay import replay
from engine.seating import EXPERT, PERSON
from tests.flash_model import Flash
from tests.playing import GAME_NAMES, bots_of, deal_at, moves_of, random_game, snapshot
from tests.sitting import rules_for, screen, sit, sit_at, store_before, stored_in
from tests.test_store import every_cut, opened, stored_file
from tools.bench import walk
from tools.bench.worst_case import late_game, worst_settings, write_stored_file
from tools.players import bot_named
from tools.simulator.machine import Machine
from tools.simulator.pilot import follow, next_move
from tools.simulator.reading import text_on
from ui.extras.feats import GIANT_KILLER


class SlowMachine(Machine):
    """Time passes whenever the game looks at the clock, and `watch` sees each look at the port."""

    def watch(self):
        pass

    def ticks(self):
        self._skipped_ms += 5
        return super().ticks()

    def rest(self, most_ms):
        if not most_ms:
            self.watch()
        super().rest(most_ms)

    def push(self, key):
        self._events.extend((key, key + RELEASED))


@pytest.mark.parametrize("name", GAME_NAMES)
def test_taking_melds_back_and_replaying_both_restore_the_whole_deal(name):
    undone = 0
    for seed in range(30 if name != "hand_and_foot" else 6):
        game = random_game(seed, name)
        for move in moves_of(game, bots_of(name)):
            table = game.deal.table
            if not table.meld_moves:
                before_melds = snapshot(game)
            elif move.action != MELD:  # the turn's melds have all been made
                twin = deepcopy(game)
                twin.take_back_melds()
                assert snapshot(twin) == before_melds
                undone += 1
        before = snapshot(game.deal), list(game.history)
        list(replay(game))
        assert (snapshot(game.deal), list(game.history)) == before
    assert undone > 40


def test_a_press_while_the_expert_thinks_is_acknowledged_and_then_obeyed(tmp_path, monkeypatch):
    from engine.bots import expert, network

    def player(app):
        def scores(*arguments):
            monkeypatch.undo()
            app.hardware.push(START)
            found = network.scores(*arguments)
            seen.append(screen(app))
            return found

        monkeypatch.setattr(expert, "scores", scores)
        while not seen:
            yield A
        assert seen[0].endswith("...") and "Paused" in screen(app) and "..." not in screen(app)

    seen = []
    store_before(tmp_path, Game(rules_for("badge", 2), 1, bytes((PERSON, EXPERT))))
    sit(tmp_path, player, SlowMachine)


def to_a_challenges_last_table(app):
    yield from follow(app, "Challenge, Canasta, A")
    while "A:score" not in screen(app):
        yield from next_move(app, bot_named("canasta", "normal"))


def test_the_experts_replay_can_be_left_and_the_first_try_still_counts(tmp_path):
    def leads():
        return Tries(stored_in(tmp_path), 1, "canasta").leads(1)

    def player(app):
        def leave_halfway():
            if "♦♦♦" in screen(app):
                app.hardware.watch = lambda: None
                app.hardware.push(B)

        yield from follow(app, "Extras")
        yield from to_a_challenges_last_table(app)
        game, moves = app.match.game, bytes(app.match.game.journal)
        first = game.lead()
        assert leads() == (first, UNFINISHED)
        app.hardware.watch = leave_halfway
        yield A
        assert "Total" in screen(app) and (game.journal, game.lead()) == (moves, first)
        while app.match:
            yield A
        yield from follow(app, "LEFT")
        assert "play to see" in screen(app)
        yield A
        while app.match:
            yield A
        assert leads()[0] == first and leads()[1] != UNFINISHED

    sit(tmp_path, player, SlowMachine)


def test_the_port_is_served_all_through_a_replay_and_a_review(tmp_path):
    def player(app):
        yield from follow(app, "Extras")
        yield from to_a_challenges_last_table(app)
        app.hardware.watch = lambda: looks.append(screen(app))
        yield A
        while "SELECT:review" not in screen(app):
            yield A
        yield SELECT

    looks = []
    store_before(tmp_path, speed=3)  # so that no pause has priced a move
    sit(tmp_path, player, SlowMachine)
    for words in ("The expert plays your", "Looking at your moves"):
        bars = {each.count("♦") for each in looks if words in each and "B:leave" in each}
        assert len(bars) > 10


def test_a_long_saved_hand_is_read_while_the_title_is_up_or_with_progress(tmp_path):
    game = Game(rules_for("hand-and-foot", 6), 1, bytes((PERSON,)) * 6)
    for _ in moves_of(game, bots_of("hand_and_foot")[1:2]):
        if len(game.journal) > 400:
            break

    def patient(app):
        app.hardware.watch = lambda: looks.append(screen(app))
        yield A
        assert app.match.game.journal == game.journal

    class Hasty(Machine):
        def rest(self, most_ms):
            if not looks:
                self._events.extend((A, A + RELEASED))
            looks.append(text_on(self.display.root_group))
            super().rest(most_ms)

    def hasty(app):
        assert app.match.game.journal == game.journal
        yield from ()

    looks = []
    store_before(tmp_path, game)
    sit(tmp_path, patient, SlowMachine)
    assert not any("Reading the saved game" in each for each in looks)
    looks.clear()
    sit(tmp_path, hasty, Hasty)
    assert any("Reading the saved game" in each and "♦" in each for each in looks)


@pytest.mark.parametrize("totals", [[0, 0], [4900, 0]], ids=["a hand", "the game"])
def test_feats_are_stored_before_the_first_wait_after(tmp_path, totals):
    def player(app):
        app.match.game.history.extend(totals)
        yield from follow(app, "A, UP, A, A")
        assert "A:score" in screen(app)

    deal = deal_at(["4444445", "788"], preset="classic", stock="44" + "567" * 3)
    deal.table.rules.canastas = 1
    sit_at(tmp_path, deal, player, bytes((PERSON, EXPERT)))
    store = stored_in(tmp_path)
    feats = Roster(store).players[1].feats
    assert feats and bool(feats >> GIANT_KILLER & 1) == bool(store.games) == bool(totals[0])


@pytest.mark.parametrize("offset", range(8))
def test_a_cut_during_a_reset_erases_all_of_a_record_or_none(offset):
    flash, found = Flash(stored_file(2), offset), set()
    store = opened(flash)
    roster = Roster(store)
    roster.players[1].rating = 1234
    roster.save()
    Tries(store, 1, "modern").note(7, 10, 20)
    for _ in chain(every_cut(flash, lambda: Roster(opened(flash)).reset(1)), ["no cut"]):
        store = opened(flash)
        record = Roster(store).players[1]
        found.add((record.rating, bool(record.statistics), Tries(store, 1, "modern").leads(7)))
    assert found == {(1234, True, (10, 20)), (0, False, None)}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_timed_walk_finds_its_way_and_makes_every_kind_of_press(tmp_path, name):
    """Only a run on the firmware uses it, so nothing else would show that a menu has moved."""
    settings = worst_settings(name)
    write_stored_file(tmp_path, settings, late_game(settings))
    walked = walk._Walk(SimpleNamespace(folder=tmp_path), walk._through_table_and_menus)
    assert {"continue", "cursor", "form", "screen"} <= set(walked.kinds)


def test_the_exact_count_attends_to_the_buttons_while_it_looks_past_a_take():
    deal = deal_at(["KK45567", "78"], "9K", melds=["QQQQQQQ", "999"], stock="")
    deal.table.rules.play_on = True
    deal.table.pile_seen[:] = map(deal.pile().count, range(KINDS))
    view, looks = deal.view(), []
    view.while_thinking = lambda: looks.append(1)
    assert Count(EXPERT_OF_CANASTA.options_for(view)).move.action == TAKE
    assert len(looks) > len(NATURALS)
