"""In Hand and Foot and in Modern, what is proposed is compared with every legal move."""

from itertools import product

import pytest

from engine.cards import JOKER, NATURALS, TWO, WILDS
from engine.games import load_bot
from engine.games.hand_and_foot import plans as foot
from engine.games.modern import plans as modern
from engine.games.modern.plans import take_or_opening
from engine.moves import DRAW, DRAWING, MELD, TAKE, Move
from tests.playing import deal_at, moves_of, random_game


def boldest_moves(view):
    """Each rank lays all its naturals or none, or the top card's a pair, with any wilds."""
    top = view.table.top if view.phase == DRAWING else None
    ranks = [rank for rank in NATURALS if view.hand[rank] > 1]
    counts = [{0, min(view.hand[rank], 7 - (rank == top)), 2 * (rank == top)} for rank in ranks]
    for naturals in product(*counts):
        laid = [(rank, count) for rank, count in zip(ranks, naturals, strict=True) if count]
        laid += [(WILDS, 0)]
        for wilds in product(*(range(8 if rank == WILDS else 4) for rank, _ in laid)):
            if sum(wilds) <= view.wilds_held():
                jokers, groups = view.hand[JOKER], []
                for (rank, count), used in zip(laid, wilds, strict=True):
                    groups.append((rank, count, used - min(used, jokers), min(used, jokers)))
                    jokers -= min(used, jokers)
                yield Move(MELD if top is None else TAKE, [g for g in groups if any(g[1:])])


def proposal(name, view):
    if name == "modern":
        return modern.take_or_opening(view)
    if view.phase == DRAWING:
        return foot.way_to_take(view)
    return foot.wild_opening(view) or foot.way_to_open(view)


@pytest.mark.parametrize("name", ["hand_and_foot", "modern"])
def test_an_opening_is_proposed_whenever_there_is_one(name):
    possible, missed = 0, []
    for seed in range(60):
        game = random_game(seed, name)
        for _ in moves_of(game, [load_bot(name, "normal")]):
            view = game.deal.view()
            if all(melds.opened for melds in view.table.melds):
                break
            is_small = sum(count > 1 for count in view.hand[:TWO]) <= 4
            can_claim = view.phase != DRAWING or view.hand[view.table.top % 15] > 1
            if is_small and can_claim and not view.melds.opened:
                proposed = proposal(name, view)
                assert not proposed or not game.deal.refusal(proposed)
                legal = proposed or next(
                    (move for move in boldest_moves(view) if not game.deal.refusal(move)), None
                )
                possible += bool(legal)
                missed += [(seed, legal.groups)] if legal and not proposed else []
    assert possible > 50 and not missed


def test_a_modern_opening_keeps_a_natural_to_discard_from_a_hand_of_pairs_and_sets():
    deal = deal_at(["4477799TT222*", "45"], "5", "*666QQQKKK", "modern", totals=[5000, 0])
    deal.play(Move(DRAW))
    opening = take_or_opening(deal.view())
    assert opening and not deal.refusal(opening)
