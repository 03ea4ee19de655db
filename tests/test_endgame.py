"""Where the hand surely ends, the expert and the coach count the points exactly."""

import pytest

from engine.game import Game
from engine.games import rules_for
from tests.brute_force import provable_blunders
from tools.players import bot_named
from tools.protocol import answer

FOOT_FOR_TWO = {"preset": "hand-and-foot", "players": 2}


def ask(rules, hands, melds, pile, stock, more=None, **request):
    position = {"hands": hands, "melds": melds, "pile": pile, "stock": stock} | (more or {})
    return answer({"rules": rules, "position": position} | request)


@pytest.mark.parametrize("bot", ["normal", "level-5", "expert"])
def test_with_two_cards_to_keep_a_clean_book_is_finished_first(bot):
    rules = {"preset": "hand-and-foot-family", "players": 2}
    played = ask(rules, ["A", "5"], ["7777777 AAAAAA", ""], "6", "7445566889", bots=[bot, None])
    assert "AAAAAAA" in played["position"]["melds"][0].split()


@pytest.mark.parametrize("bot", ["normal", "level-5", "expert"])
def test_with_two_cards_to_keep_a_wild_book_is_finished_first(bot):
    hands, melds = ["2*K4", "5", "5", "5"], ["22222* KKKK 444 999", "QQQ"]
    bots = [bot, None, None, None]
    played = ask({"preset": "hand-and-foot"}, hands, melds, "6", "99TTJJ8855667744", bots=bots)
    assert 7 in [len(meld) for meld in played["position"]["melds"][0].split() if meld[0] == "2"]


def test_the_expert_goes_out_for_the_most():
    ours = "8888888 TTTTTTT KK2KKKK 99*9999 2222*** 7777 555555 AA2AAA 22222*"
    played = ask(FOOT_FOR_TWO, ["7", "456"], [ours, ""], "b", "*2456", bots=["expert", None])
    assert played["scores"][0] == 5955


def test_a_sure_gain_is_no_fault():
    rules, moves = {"preset": "modern", "players": 2}, ["draw", "meld J:JJJ", "discard T"]
    melds = ["2222***", "TTTTT"]
    judged = ask(rules, ["477JJT", "45689"], melds, "59", "J", moves=moves, judge=True)["judged"]
    assert judged[1]["grade"] == "fine"


def test_a_move_that_wins_the_game_is_no_fault():
    hands = ["4444666777888JA", "bbb4555667799999TJJJJJQQQQQQKK2222***"]
    out = "meld b:bbb 5:5555555 6:66* 7:77* 9:99999*2 T:TTT J:JJJJJ22 Q:QQQQQQ2 K:K"
    more = {"turn": 1, "totals": [830, 2880], "red_threes": [2, 0]}
    stock, moves = "K6K9rJb5728A9824TA6QT7J7TrQKKT4TA49622*A", ["take K:KK", out, "discard 4"]
    rules = {"preset": "badge", "players": 2}
    played = ask(rules, hands, ["", "888 AAA"], "5K5T5T5K", stock, more, moves=moves, judge=True)
    assert [each["grade"] for each in played["judged"][1:]] == ["fine", "fine"]


def test_keeping_a_red_three_that_costs_500_is_a_fault():
    rules, moves = {"preset": "hand-and-foot-family", "players": 2}, ["draw", "discard b"]
    played = ask(rules, ["br459", "56"], ["KKK", ""], "6", "TJ456789QK", moves=moves, judge=True)
    assert played["judged"][1]["grade"] != "fine" and played["judged"][1]["better"] == "discard r"


def blunders(name, preset, hands):
    rules, found = rules_for(preset, 2), []
    for seed in range(hands):
        found += provable_blunders(Game(rules, seed, bytes(2)), bot_named(rules.game, name))
    return [word for word in found if word != "unchecked"]


@pytest.mark.parametrize("preset", ["classic", "modern"])
def test_trying_every_ending_finds_no_blunder_of_the_experts(preset):
    assert blunders("expert", preset, 12) == []


def test_that_search_does_find_a_weaker_bots_blunders():
    assert blunders("easy", "hand-and-foot", 12)
