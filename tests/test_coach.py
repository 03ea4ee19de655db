"""The coach's prices, through the protocol, the arena and the badge's review."""

import json
import re
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from badge.keys import DOWN, RELEASED, SELECT, A, B
from badge.store.players import Roster
from engine.bots.grades import GRADES
from engine.cards import KINDS
from engine.game import HINTED
from engine.games.canasta.rules import Rules
from engine.moves import DRAW, Move
from engine.notation import parse_move
from tests.playing import deal_at, snapshot
from tests.sitting import rules_for, screen, sit, sit_at, store_before
from tools.arena.calibration import by_grade, judge_seed
from tools.cli import main
from tools.players import bot_named
from tools.protocol import answer
from tools.simulator.machine import Machine
from tools.simulator.pilot import follow, next_move, presses
from ui.coach import mistakes
from ui.coach.verdict import _exception
from ui.table.motion import INSTANT

# The next player has 9s down, and the pile is big and open.
FEEDING = {
    "hands": ["9b45JQ", "77886TT"],
    "melds": ["AAA", "99999 KKK"],
    "pile": "45678TJQ45678TJ",
    "stock": "K" + "4567QJ8T" * 2 + "AK",
}


def judged(*moves, **changes):
    request = {"rules": {"players": 2}, "position": FEEDING | changes, "moves": list(moves)}
    return answer(request | {"judge": True})["judged"]


def test_feeding_a_big_pile_is_faulted_with_a_better_move_and_its_reason():
    draw, discard = judged("draw", "discard 9", "meld 4:4")
    assert draw == {"move": "draw", "lost": 0, "grade": "fine", "better": None, "why": None}
    assert discard["grade"] in GRADES[2:] and discard["lost"] >= 120
    assert discard["why"] == "Threes first: a 3 stops an open pile"
    assert judged("draw", discard["better"])[1]["lost"] == 0


def test_a_price_rests_on_no_hidden_card_and_no_later_move():
    plain = judged("draw", "discard 4")
    assert judged("draw", "discard 4", hands=["9b45JQ", "44AA22*"]) == plain
    assert judged("draw", "discard 4", pile="AAA22"[:3] + "bbb78T45678J") == plain
    assert judged("draw", "discard 4", "draw")[:2] == plain


def test_spoiling_a_canasta_and_throwing_the_game_away_are_mistakes():
    melds = ["AAAAAAA QQQQQQQ", "KKK"]
    position = {"melds": melds, "pile": "45", "stock": "6" + "4578" * 4}
    spoilt = judged("draw", "meld A:2", hands=["2945J", "78"], **position)[1]
    assert spoilt["lost"] >= 200 and spoilt["why"] == "A wild spoils a natural canasta"
    thrown = judged("draw", "meld 9:999", hands=["999", "78"], totals=[0, 5500], **position)[1]
    assert thrown["grade"] in GRADES[2:] and "would lose the game" in thrown["why"]


def test_judging_is_asked_for_with_true_or_false():
    assert "judged" not in answer({"moves": ["draw"], "judge": False})
    assert answer({"judge": "yes"}) == {"error": "judge must be true or false"}


def test_the_faults_found_are_real_and_the_expert_has_few():
    rules = Rules("badge", 4)
    careless = by_grade([judge_seed(rules, "careless", "careless", seed) for seed in range(12)])
    faults = careless["mistake or blunder"]
    assert faults["per_hand"] >= 1 and faults["mean_gain"] > faults["mean_lost"] / 3
    expert = by_grade([judge_seed(rules, "expert", "expert", seed) for seed in range(2)])
    assert expert["mistake or blunder"]["share"] < 0.05


def test_the_arena_prints_the_calibration_by_grade(capsys):
    command = ["arena", "careless", "easy", "--judge", "--games", "1", "--rule", "target=1000"]
    assert main([*command, "--json"]) == main(command) == 0
    figures, table = capsys.readouterr().out.split("\n", 1)
    assert sum(json.loads(figures)[grade]["share"] for grade in GRADES) == pytest.approx(1)
    assert "mean gain" in table and "blunder" in table


def to_the_score_sheet(app, bot):
    while "SELECT:review" not in screen(app):
        yield from next_move(app, bot_named("canasta", bot))


def test_a_review_shows_the_table_as_it_was_then_the_better_move(tmp_path):
    def player(app):
        yield from presses("A A")
        yield from to_the_score_sheet(app, "easy")
        game = app.match.game
        ended = snapshot(game) | {"reviews": 0, "seconds": 0}
        last_stock = game.deal.table.stock_size
        yield SELECT
        assert screen(app).count("Turn ") == 3
        turns = re.findall(r"Turn (\d+)", screen(app))
        assert len(set(turns)) == 3
        yield A
        assert "You played this" in screen(app) and game.deal.table.stock_size > last_stock
        yield A
        assert "You played that" in screen(app)
        yield from (SELECT, A)
        while "Your new try is good!" not in screen(app):
            yield A
        for words in ("It cost about", "Better: "):
            yield A
            assert words in screen(app) and "Pile" in screen(app)
        while "Costliest turns" not in screen(app):
            yield A
        yield from presses("B SELECT B")
        assert snapshot(game) | {"reviews": 0, "seconds": 0} == ended
        while "START:rematch" not in screen(app):
            yield A
        assert "lost to slips" in screen(app)
        [tens] = Roster(app.store).players[1].reviews
        yield from presses("A DOWN DOWN A")
        assert tens > 0 and screen(app).splitlines()[-2].split() == f"Lost to slips {tens}0".split()

    store_before(tmp_path, rules=rules_for("classic", 2, target=3000))
    sit(tmp_path, player)


def test_a_hand_with_no_fault_was_played_well(tmp_path, monkeypatch):
    def player(app):
        yield from presses("A A")
        yield from to_the_score_sheet(app, "normal")
        yield SELECT
        while "feat" in screen(app):
            yield A
        assert "You played it well" in screen(app)

    content = SimpleNamespace(price=lambda _, move: (0, move))
    monkeypatch.setattr("ui.table.seats.load_coach", lambda _: content)
    sit(tmp_path, player)


def test_b_leaves_a_review_that_is_not_ready(tmp_path):
    class Impatient(Machine):
        def next_event(self):
            busy = self.app and "Looking at your moves" in screen(self.app)
            return B if busy else super().next_event()

    def player(app):
        app.hardware.app = app
        yield from presses("A A")
        yield from to_the_score_sheet(app, "easy")
        sheet = screen(app)
        yield SELECT
        assert screen(app) == sheet and not app.match.game.reviews

    Impatient.app = None
    store_before(tmp_path, speed=INSTANT)
    sit(tmp_path, player, Impatient)


@pytest.mark.parametrize("on", [0, 1])
def test_the_warning_before_a_blunder_is_a_setting_and_counts_as_a_hint(tmp_path, on):
    deal = deal_at(**FEEDING)
    deal.table.pile_seen[:] = map(deal.pile().count, range(KINDS))

    def player(app):
        app.settings.warnings = on
        yield from presses("A LEFT LEFT LEFT A")
        assert ("Threes first" in screen(app)) == bool(on)
        assert (deal.table.discarded[0][6], app.match.game.marks) == (not on, on * HINTED)

    sit_at(tmp_path, deal, player)


@pytest.mark.parametrize("preset", ["badge", "modern"])
def test_moves_priced_in_the_pauses_give_the_same_review_with_little_left_to_do(
    tmp_path, monkeypatch, preset
):
    def player(app):
        yield from presses("A A")
        while "SELECT:review" not in screen(app):
            yield from next_move(app, bot_named(app.game_in_use, "easy"))
        priced.clear()
        yield SELECT
        seen.append((screen(app), len(priced)))

    priced, seen, price = [], [], mistakes.price
    monkeypatch.setattr(mistakes, "price", lambda *each: priced.append(1) or price(*each))
    for speed in (1, INSTANT):
        (tmp_path / str(speed)).mkdir()
        store_before(tmp_path / str(speed), rules=rules_for(preset, 2), speed=speed)
        sit(tmp_path / str(speed), player)
    (paused, few), (instant, many) = seen
    assert paused == instant and "Turn " in paused and few <= 6 < many


def test_a_reviews_slips_are_served_again_after_switching_off(tmp_path):
    def review(app):
        yield from presses("A A")
        yield from to_the_score_sheet(app, "easy")
        yield SELECT
        offered.extend(re.findall(r"Turn .*", screen(app)))

    def again(app):
        saved = app.store.game
        yield from follow(app, "Extras, My slips")
        assert re.findall(r"Turn .*", screen(app)) == offered
        yield from (A, SELECT, A)
        while "Your new try is good!" not in screen(app):
            yield A
        assert app.store.game == saved

    offered = []
    store_before(tmp_path, rules=rules_for("classic", 2))
    sit(tmp_path, review)
    sit(tmp_path, again)
    assert len(offered) == 3


def test_a_hint_asks_before_it_unrates_a_game_and_a_challenge_offers_none(tmp_path):
    def player(app):
        yield from presses("A A SELECT")
        assert "unrated" in screen(app)
        yield B
        assert not app.match.game.marks and "SELECT:hint" in screen(app)
        yield from (SELECT, A)
        assert app.match.game.marks == HINTED and "Draw. " in screen(app)
        yield SELECT
        assert "unrated" not in screen(app)
        yield from follow(app, "START, Leave, Extras, Challenge, A, A")
        assert "A:draw" in screen(app) and "hint" not in screen(app)

    sit(tmp_path, player)


def test_a_verdict_says_when_the_better_move_is_an_exception_to_a_principle():
    deal = deal_at(["9945JK", "78"], "459", melds=["KKK", "QQQ"])
    shell, game = SimpleNamespace(slot=nullcontext()), SimpleNamespace(deal=deal)
    game.rules, take = deal.table.rules, parse_move("take 9:99")
    assert _exception(shell, game, Move(DRAW), take) == "Let it grow"
    assert not _exception(shell, game, take, Move(DRAW))


def test_a_turn_can_be_tried_while_the_review_is_still_looking(tmp_path, monkeypatch):
    class Eager(Machine):
        app = None

        def next_event(self):
            shown = screen(self.app) if self.app and self.keys else ""
            if "Looking at your moves" in shown and shown.count("Turn ") == 2:
                chosen[:] = re.findall(r"Turn (\d+)", shown)[1:]
                return self.keys.pop(0)
            return super().next_event()

    def player(app):
        yield from presses("A A")
        yield from to_the_score_sheet(app, "easy")
        game, app.hardware.app = app.match.game, app
        yield SELECT
        if chosen:
            assert "You played this" in screen(app) and not game.reviews
            assert sum(game.deal.table.discarded[0]) + 1 == int(chosen[0])
            yield from (SELECT, A)
            while "Costliest turns" not in screen(app):
                yield A
        seen.append((screen(app), len(priced), game.reviews))

    seen, chosen, price = [], [], mistakes.price
    monkeypatch.setattr(mistakes, "price", lambda *each: priced.append(1) or price(*each))
    for name, keys in (("patient", []), ("eager", [DOWN, DOWN + RELEASED, A])):
        priced, Eager.keys = [], keys
        (tmp_path / name).mkdir()
        store_before(tmp_path / name, rules=rules_for("classic", 2), speed=INSTANT)
        sit(tmp_path / name, player, Eager)
    assert chosen and seen[0] == seen[1]
