"""The compiled copy must play and see exactly as the engine does."""

import io

import numpy as np
import pytest

from engine.bots import network
from engine.build_moves import simple_meld
from engine.game import hand_scores
from engine.games.canasta.bots import easy, features, normal
from engine.games.canasta.bots.options import Options
from engine.games.canasta.bots.table_features import table_features
from engine.games.canasta.referee import refusal
from engine.games.canasta.rules import Rules
from engine.moves import DRAWING, OVER
from engine.notation import format_move
from engine.options import SWITCH
from tests.playing import random_game
from tools import numpy_network
from tools.arena.match import play_seed
from tools.cli import main
from tools.protocol import answer
from tools.training.compiled import IS_COMPILED, bots, play, principles, schedule
from tools.training.compiled import features as compiled_features
from tools.training.compiled import network as float_network
from tools.training.compiled.rules import OPTIONS
from tools.training.compiled.state import STAGED, from_deal, from_rules, to_move
from tools.training.plan import MODELS

ALONE = MODELS["alone"]
LAYOUT = ALONE.expert.layout()
HANDS = 400
BOTS = [(easy.choose, bots.easy), (normal.choose, bots.normal)]


def in_step(seed):
    """Yield the engine's view and the copy's state at each move, while both play the hand."""
    deal = random_game(seed, only=OPTIONS).deal
    state, staged = from_deal(deal)[0], np.zeros(1, STAGED)[0]
    while deal.table.phase != OVER:
        view = deal.view()
        yield view, state
        bot, compiled_bot = BOTS[seed >> view.seat & 1]
        move = bot(view)
        compiled_bot(state, staged)
        assert format_move(to_move(view, staged)) == format_move(move), seed
        deal.play(move)
        play.apply(state, staged)
    assert state.phase == OVER
    assert [play.hand_score(state, side) for side in range(state.sides)] == hand_scores(deal)


def describe(state):
    decision, moves = np.zeros(1, compiled_features.DECISION)[0], np.zeros(2, STAGED)
    compiled_features.list_options(state, decision, moves[0], moves[1])
    compiled_features.describe_cards(state, decision)
    compiled_features.describe_table(state, decision, moves[0])
    return decision, moves


def test_rules_and_bots_agree_move_for_move():
    assert sum(1 for seed in range(HANDS) for _ in in_step(seed)) > 20 * HANDS


def test_the_trainer_sees_what_the_expert_sees():
    for seed in range(HANDS // 4):
        for view, state in in_step(seed):
            options = Options(view)
            if len(options.listed) == 1 or (view.hand_size == 1 and view.phase != DRAWING):
                continue
            decision, moves = describe(state)
            assert decision.options[: decision.count].tolist() == [*map(list, options.listed)]
            seen = decision.cards[:, : len(features.CARD_LEVELS)]
            assert [bytes(row) for row in seen] == features.card_features(view)
            assert bytes(decision.table) == table_features(options)
            for decision.chosen, option in enumerate(options.listed):
                staged = compiled_features.move_for(decision, *moves.copy())
                move = options.move_for(option) or simple_meld(view, option[0], *option[2:])
                assert format_move(to_move(view, staged)) == format_move(move)
                assert not refusal(view, move)
            principles.narrow(state, decision, moves[1])
            assert decision.options[: decision.count].tolist() == [*map(list, options.narrowed())]


def some_decision():
    view, state = next(step for step in in_step(3) if step[0].phase != DRAWING)
    actor = ALONE.random_layers(np.random.default_rng(0))
    actor["use"] *= 50
    return view, describe(state)[0], actor


def float_score(actor, decision, card, use):
    net, activity = float_network.as_record(actor)[0], np.zeros(1, float_network.ACTOR_ACTIVITY)[0]
    float_network.forward(net, activity, decision)
    return float_network.score(net, activity, card, use)


def test_the_integer_network_matches_the_trained_one():
    view, decision, actor = some_decision()
    actor = {name: np.rint(layer * 64) / 64 for name, layer in actor.items()}
    options = Options(view)
    seen = features.card_features(view), table_features(options)
    exact = network.scores(io.BytesIO(ALONE.as_bytes(actor)), LAYOUT, *seen, options.listed)
    expected = [float_score(actor, decision, card, use) for card, use, _, _ in options.listed]
    assert np.array(exact) / 64**2 == pytest.approx(expected, abs=0.15)
    assert np.ptp(expected) > 1


@pytest.mark.skipif(not IS_COMPILED, reason="NOT CHECKED: the strength of search. It needs numba.")
def test_search_beats_the_player_that_it_is_built_on():
    rules = Rules("classic", 2)
    assert sum(play_seed(rules, "search", "normal", seed).wins for seed in range(10)) >= 14


def test_search_repeats_itself_and_copes_with_a_partial_position():
    position = {"hands": ["KKQQ259", "4478A"], "pile": "Q6K", "stock": "9T4"}
    request = {"rules": {"players": 2}, "position": position, "bots": ["search", "search"]}
    assert answer(request)["scores"] is not None
    assert answer(request) == answer(request)


def test_the_desktops_network_gives_the_badges_integers():
    weights = io.BytesIO(MODELS["partners"].path.read_bytes())
    for seed in range(4):
        for view, _ in in_step(seed):
            options = Options(view)
            seen = LAYOUT, features.card_features(view), table_features(options), options.listed
            assert numpy_network.scores(weights, *seen) == network.scores(weights, *seen)


@pytest.fixture
def unknown_option(monkeypatch):
    """Gives Canasta one more option, which is off in both presets."""
    more = (*Rules().options(), ("made_up", SWITCH, 1))
    monkeypatch.setattr(Rules, "options", lambda _: more)
    monkeypatch.setattr(Rules, "made_up", False, raising=False)


def test_an_option_that_the_copy_does_not_know_is_left_at_its_preset(request):
    def tables():
        return schedule.random_tables("alone", np.random.default_rng(0)).tobytes()

    before = tables()
    request.getfixturevalue("unknown_option")
    assert tables() == before
    assert sum(1 for seed in range(10) for _ in in_step(seed)) > 200


def test_the_copy_refuses_rules_that_change_an_option_it_does_not_know(unknown_option, capsys):
    refused = "do not implement made_up"
    rules = Rules()
    rules.change("made_up", True)
    with pytest.raises(ValueError, match=refused):
        from_rules(rules)
    request = {"rules": {"players": 2, "made_up": True}, "bots": ["normal", "search"]}
    assert refused in answer(request)["error"]
    assert answer(request | {"bots": ["normal", "normal"]})["scores"]
    assert main(["arena", "search", "normal", "--rule", "made_up=yes"]) == 1
    assert refused in capsys.readouterr().err
