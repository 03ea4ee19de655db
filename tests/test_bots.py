"""What each bot does in telling positions, and how strong it is at fixed seeds."""

import json
from collections import Counter

import pytest

from engine.bots.expert import MOST_MELD_MOVES
from engine.cards import is_wild
from engine.games import load_bot, rules_for
from engine.games.canasta.bots import easy, expert, normal
from engine.games.canasta.bots.counting import safe_cards
from engine.moves import OVER
from engine.notation import format_counts, format_move, parse_move
from tests.playing import deal_at, moves_of, random_game
from tools.arena.match import Outcome, play_seed, win_interval
from tools.cli import main

TWO_CANASTAS = "KKKKKKK QQQQQQQ"


def turn(bot, deal, drawn=False):
    if drawn:
        deal.play(parse_move("draw"))
    seat, moves = deal.table.turn, []
    while deal.table.turn == seat and deal.table.phase != OVER:
        move = bot.choose(deal.view())
        deal.play(move)
        moves.append(format_move(move))
    return moves


def test_normal_opens_with_few_cards():
    deal = deal_at(["AAAKKK5555894", "78"], stock="6" * 8)
    assert turn(normal, deal)[1] == "meld A:AAA"


def test_easy_takes_a_small_pile_that_normal_leaves():
    def position():
        return deal_at(["99467TJ", "78"], pile="59", melds=["AAA", ""])

    assert turn(easy, position())[0] == "take 9:99"
    assert turn(normal, position())[0] == "draw"
    assert turn(normal, deal_at(["99467TJ", "78"], pile="5K8Q59", melds=["AAA", ""]))[0] != "draw"


def test_easy_feeds_the_next_player_and_normal_does_not():
    def position():
        return deal_at(["49JQ", "78TT"], pile="5K8T6", stock="K" * 6, melds=["AAA", "444"])

    assert turn(easy, position(), drawn=True) == ["discard 4"]
    assert turn(normal, position(), drawn=True)[-1] != "discard 4"


def test_normal_keeps_pairs_and_saves_wilds_for_canastas():
    deal = deal_at(["9955J2", "78"], melds=["AAA", ""], stock="T" * 8)
    assert turn(normal, deal, drawn=True) in (["discard J"], ["discard T"])
    deal = deal_at(["9955J2", "78"], melds=["AAAAAA", ""], stock="T" * 8)
    assert turn(normal, deal, drawn=True)[0] == "meld A:2"


@pytest.mark.parametrize(("pile", "thrown"), [("8", False), ("8K7Q6A", True)])
def test_normal_saves_a_black_three_for_a_big_pile(pile, thrown):
    deal = deal_at(["b49J", "78TT"], pile=pile, stock="5" * 8)
    assert (turn(normal, deal, drawn=True) == ["discard b"]) == thrown


@pytest.mark.parametrize("bot", [normal, expert])
def test_a_bot_goes_out_to_win_and_never_to_lose(bot):
    def goes_out(totals):
        deal = deal_at(
            ["996", "78"], stock="9" + "45" * 6, melds=[TWO_CANASTAS, "JJJ"], totals=totals
        )
        turn(bot, deal, drawn=True)
        return deal.table.went_out == 0

    assert goes_out([4500, 3000])
    assert not goes_out([0, 5095])


def test_normal_finds_a_way_out_through_pairs_wilds_and_black_threes():
    deal = deal_at(["bbb5599*2K", "78"], melds=["KKKKKK QQQQQQQ", ""], totals=[4500, 0])
    turn(normal, deal, drawn=True)
    assert deal.table.went_out == 0


@pytest.mark.parametrize(
    ("preset", "hand", "last_move"),
    [("classic", "2", "discard 2"), ("badge", "444444A2", "discard 2")],
)
def test_going_out_spoils_no_natural_canasta(preset, hand, last_move):
    melds = [TWO_CANASTAS + " 555222 AAA***", ""]
    stock = ("4" if preset == "badge" else "55") + "67" * 4
    deal = deal_at([hand, "78"], preset=preset, stock=stock, melds=melds, totals=[4500, 0])
    assert turn(normal, deal, drawn=True)[-1] == last_move


def test_normal_stays_in_while_its_side_owns_the_pile():
    hands = ["996", "78", "AAAA5555888JJJTT", "78"]
    deal = deal_at(hands, stock="9" + "4567" * 3, melds=[TWO_CANASTAS, ""])
    turn(normal, deal, drawn=True)
    assert deal.table.went_out is None


def test_the_expert_melds_only_so_often_in_a_turn():
    most = 0
    for seed in range(30):
        game = random_game(seed)
        for _ in moves_of(game, [expert.choose]):
            table = game.deal.table  # with the stock gone it melds without the network
            most = max(most, table.meld_moves if table.stock_size else 0)
    assert most == MOST_MELD_MOVES


def test_the_expert_lays_what_scores_on_the_turn_that_empties_the_stock():
    deal = deal_at(["999KK2A54", "78"], stock="K", melds=["KKK AAA", ""])
    turn(expert, deal, drawn=True)
    assert format_counts(deal.hands[0]) in ("4", "5")


def test_the_expert_takes_a_pile_with_which_it_goes_out_and_wins():
    position = {"pile": "5559", "melds": [TWO_CANASTAS, ""], "totals": [4500, 0]}
    deal = deal_at(["996", "78"], **position)
    assert turn(expert, deal)[0] == "take 9:99" and deal.table.went_out == 0


def test_the_expert_throws_no_wild_on_a_frozen_pile_while_it_holds_a_safe_card():
    wilds = 0
    for seed in range(12):
        game = random_game(seed)
        for move in moves_of(game, [expert.choose]):
            view = game.deal.view()
            if is_wild(move.card) and view.table.frozen and view.table.stock_size:
                assert view.hand_size == 1 or not any(view.hand[c] for c in safe_cards(view))
                wilds += 1
    assert wilds > 5


@pytest.mark.parametrize(("level", "name"), [(1, "easy"), (3, "normal"), (8, "expert")])
def test_the_named_bots_are_levels(level, name):
    game = random_game(level)
    for move in moves_of(game, [load_bot("canasta", f"level-{level}")]):
        assert format_move(move) == format_move(load_bot("canasta", name)(game.deal.view()))


def test_a_level_between_them_plays_now_as_one_bot_and_now_as_the_other():
    played = Counter()
    for seed in range(6):
        game = random_game(seed)
        for move in moves_of(game, [load_bot("canasta", "level-2")]):
            own = [format_move(bot.choose(game.deal.view())) for bot in (easy, normal)]
            played[own.index(format_move(move))] += own[0] != own[1]
    assert min(played[0], played[1]) > 10


@pytest.mark.parametrize(
    ("bot", "rival", "table", "seeds", "floor"),
    [
        ("normal", "easy", ("badge", 2), 40, 0.9),
        ("normal", "easy", ("classic", 2), 80, 0.72),
        ("normal", "easy", ("badge", 4), 80, 0.75),
        ("normal", "easy", ("classic", 4), 150, 0.68),
        ("level-2", "level-1", ("classic", 2), 100, 0.55),
        ("level-3", "level-2", ("classic", 2), 100, 0.55),
        ("level-5", "level-3", ("classic", 2), 25, 0.7),
        ("level-8", "level-5", ("classic", 2), 25, 0.7),
        ("expert", "normal", ("badge", 2), 20, 0.85),
        ("expert", "normal", ("classic", 2), 20, 0.85),
        ("expert", "normal", ("badge", 4), 20, 0.85),
        ("expert", "normal", ("classic", 4), 60, 0.68),
        ("expert", "normal", ("classic", 3), 15, 0.45),
        ("expert", "normal", ("badge", 6), 20, 0.6),
        ("expert", "normal", ("hand-and-foot", 2), 6, 0.75),
        ("expert", "normal", ("modern", 2), 8, 0.75),
    ],
)
def test_strength_floor(bot, rival, table, seeds, floor):
    rules = rules_for(*table)
    wins = sum(play_seed(rules, bot, rival, seed).wins for seed in range(seeds))
    assert wins / (seeds * rules.sides) >= floor


@pytest.mark.parametrize("table", [("hand-and-foot", 2), ("hand-and-foot", 4), ("modern", 2)])
@pytest.mark.parametrize("level", [2, 3])
def test_a_beginners_steps_up_the_ladder_are_no_cliffs(table, level):
    bots = f"level-{level}", f"level-{level - 1}"
    wins = sum(play_seed(rules_for(*table), *bots, seed).wins for seed in range(30))
    assert 0.58 <= wins / 60 <= 0.87


def test_the_interval_is_wilsons_and_widens_when_a_seed_decides_both_games():
    split = [Outcome(1, 0, 0, 0)] * 50
    assert win_interval(split, 2) == pytest.approx((0.404, 0.596), abs=0.001)
    together = [Outcome(0, 0, 0, 0), Outcome(2, 0, 0, 0)] * 25
    assert win_interval(together, 2) == pytest.approx((0.366, 0.634), abs=0.001)


def test_the_arena_plays_each_deal_from_every_side(canasta):
    done = canasta(
        "arena", "easy", "easy", "--players", 3, "--games", 6, "--rule", "draw=2", "--json"
    )
    report = json.loads(done.stdout)
    assert (report["games"], report["wins"], report["rules"]["draw"]) == (6, 2, 2)
    assert report["points_per_hand"] == pytest.approx(report["rival_points_per_hand"])


def test_the_arena_refuses_a_bad_rule(capsys):
    assert main(["arena", "easy", "easy", "--rule", "draw=3"]) == 1
    assert "from 1 to 2" in capsys.readouterr().err
