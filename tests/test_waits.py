"""No wait is dead, and what has been earned is stored before any of them."""

import random
from contextlib import closing

import pytest

from badge.keys import RELEASED, SELECT, START, A, B
from badge.store.challenges import UNFINISHED, Tries
from badge.store.load_state import open_store
from badge.store.players import Roster
from badge.store.state import Store
from engine.game import Game
from engine.games import load_bot
from engine.moves import MELD
from engine.replay import replay
from engine.saves import journal
from engine.seating import EXPERT, PERSON
from tests.playing import GAME_NAMES, bots_of, deal_at, moves_of, random_game, snapshot
from tests.sitting import rules_for, screen, sit, sit_at, store_before, stored_in
from tests.test_store import every_cut, opened, stored_file
from tools.players import bot_named
from tools.simulator.folder import FolderDrive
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
def test_taking_melds_back_gives_the_deal_that_replaying_would(name):
    dice, undone = random.Random(0), 0
    for seed in range(30 if name != "hand_and_foot" else 8):
        game = random_game(seed, name)
        for move in moves_of(game, bots_of(name)):
            if move.action != MELD or game.deal.table.meld_moves or dice.random() < 0.5:
                continue
            twin = random_game(seed, name)
            for _, earlier, _ in journal.read(game.journal):
                twin.play(earlier)
            while not twin.history[twin.rules.sides :] and move.action == MELD:
                twin.play(move)
                if not twin.deal.table.meld_moves:  # a new card was seen
                    break
                move = load_bot(name, "easy")(twin.deal.view())
            if twin.deal.table.meld_moves and not twin.history[twin.rules.sides :]:
                twin.take_back_melds()
                undone += 1
                assert snapshot(twin) == snapshot(game)
        before = snapshot(game.deal), list(game.history)
        list(replay(game))
        assert (snapshot(game.deal), list(game.history)) == before
    assert undone > 40


def test_a_press_while_the_expert_thinks_is_acknowledged_and_then_obeyed(tmp_path, monkeypatch):
    from engine.bots import expert

    def player(app):
        def scores(*arguments):
            monkeypatch.undo()
            app.hardware.push(START)
            found = expert.scores(*arguments)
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
        while "SELECT" not in screen(app):
            yield A
        yield SELECT

    looks = []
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


def test_a_cut_during_a_reset_erases_all_of_a_record_or_none(tmp_path):
    with closing(FolderDrive(tmp_path)) as drive:
        (tmp_path / "canasta.sav").write_bytes(stored_file(2))
        store = Store(drive)
        open_store(store, lambda: None)
        roster = Roster(store)
        roster.players[1].rating = 1234
        roster.save()
        Tries(store, 1, "modern").note(7, 10, 20)
    found = set()
    for flash in every_cut((tmp_path / "canasta.sav").read_bytes(), lambda s: Roster(s).reset(1)):
        store = opened(flash)
        record = Roster(store).players[1]
        found.add((record.rating, bool(record.statistics), Tries(store, 1, "modern").leads(7)))
    assert found == {(1234, True, (10, 20)), (0, False, None)}
