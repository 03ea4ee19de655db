"""The worked cases, and the parts of the rules that lie outside a single position."""

import json
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from engine.game import Game
from engine.games.canasta.rules import Rules
from engine.moves import DRAWING, IllegalMoveError
from engine.notation import parse_move
from engine.rng import Rng, cut_for_deal
from tests.playing import CANASTA_PRESETS, deal_at, finished_game
from tools.protocol import answer
from ui.tiles import COLUMNS

CASES = json.loads((Path(__file__).parent / "data" / "rules-cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    request = case["request"]
    reply = answer(request)
    assert (reply["accepted"], reply["scores"]) == (case["accepted"], case["scores"])
    assert case.get("position", {}).items() <= reply["position"].items()
    if case["accepted"] < len(request["moves"]):
        assert 0 < len(reply["refusal"]) <= COLUMNS
        untried = answer(request | {"moves": request["moves"][: case["accepted"]]})
        assert reply["position"] == untried["position"]
    else:
        assert reply["refusal"] is None


@pytest.mark.parametrize(
    ("table", "numbers"),
    [
        (("badge", 6, 3), (15, 1, 2, 5000)),
        (("classic", 2), (15, 2, 2, 5000)),
        (("classic", 3), (13, 2, 1, 7500)),
        (("classic", 4), (11, 1, 1, 5000)),
        (("classic", 6), (13, 1, 2, 10000)),
        (("classic", 6, 3), (13, 1, 2, 7500)),
    ],
)
def test_presets(table, numbers):
    rules = Rules(*table)
    assert (rules.deal, rules.draw, rules.canastas, rules.target) == numbers


@pytest.mark.parametrize("table", CANASTA_PRESETS)
def test_a_fresh_deal(table):
    covered = 0
    for seed in range(40):
        game = Game(Rules(*table), seed, bytes(table[1]))
        deal = game.deal
        assert {sum(hand) for hand in deal.hands} == {game.rules.deal}
        assert not any(hand[-1] for hand in deal.hands)
        assert (deal.table.turn, deal.table.phase) == ((game.dealer + 1) % table[1], DRAWING)
        assert deal.table.top < 12
        assert deal.table.frozen == (deal.table.pile_size > 1)
        covered += deal.table.frozen
    assert covered


def test_the_score_is_itemised():
    deal = deal_at(["K", "78"], melds=["KKKKKKK QQQQQ22", ""], red_threes=[1, 1])
    for move in ("draw", "meld K:K", "discard 4"):
        deal.play(parse_move(move))
    assert dict(deal.score_items(0)) == {
        "Melded": 170,
        "Natural": 500,
        "Mixed": 300,
        "Red 3s": 100,
        "Went out": 100,
        "In hand": 0,
    }
    assert [points for _, points in deal.score_items(1)] == [0, 0, 0, -100, 0, -15]


@pytest.mark.parametrize(
    ("totals", "winner"),
    [([4995, 0], None), ([5000, 0], 0), ([5100, 5200], 1), ([5100, 5100], None)],
)
def test_who_wins(totals, winner):
    assert Rules().winner(totals) == winner


def test_the_deal_moves_clockwise_and_the_seed_fixes_every_hand():
    game = finished_game(5)
    assert game.dealer == (game.first_dealer + game.hands_played() - 1) % 4
    other = Game(game.rules, 5, game.seats, [0, 0] * (game.hands_played() - 1))
    assert other.deal.stock == game.deal.stock
    with pytest.raises(IllegalMoveError, match="game is over"):
        game.next_hand()
    with pytest.raises(IllegalMoveError, match="not over"):
        other.next_hand()


def chi_square(counts):
    expected = sum(counts.values()) / len(counts)
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_cut_is_fair():
    dealers = Counter(cut_for_deal(6, seed) for seed in range(6000))
    assert len(dealers) == 6
    assert chi_square(dealers) < 20.5  # exceeded by chance once in 1000


def test_the_shuffle_is_unbiased_over_neighbouring_seeds():
    orders = Counter()
    for seed in range(24_000):
        cards = bytearray(range(4))
        Rng(seed, 1).shuffle(cards)
        orders[tuple(cards)] += 1
    assert orders.keys() == set(permutations(range(4)))
    assert chi_square(orders) < 49.7  # exceeded by chance once in 1000


def test_large_limits_do_not_favour_low_numbers():
    rng = Rng(1)
    thirds = Counter(rng.below(49_152) // 16_384 for _ in range(9000))
    assert chi_square(thirds) < 13.8
