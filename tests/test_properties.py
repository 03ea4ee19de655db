"""What must hold at every table, under any options."""

import random
from copy import deepcopy
from functools import partial
from itertools import chain

import pytest

from engine import events
from engine.cards import HOLDABLE, JOKER, KINDS, PER_PACK, RED_THREE, TWO
from engine.games import LEVELS
from engine.games.canasta.referee import goes_out
from engine.moves import DISCARD, DRAW, MELD, TAKE, IllegalMoveError, Move, values_of
from engine.notation import format_move, parse_move
from engine.phases import OVER
from tests.playing import BOTS, moves_of, random_game, snapshot
from ui.tiles import COLUMNS


def cards_in(deal):
    cards = list(deal.pile)
    for card in deal.stock[: deal.table.stock_size]:
        cards[card] += 1
    for hand in deal.hands:
        cards = [count + held for count, held in zip(cards, hand, strict=True)]
    for melds in deal.table.melds:
        for rank, size in enumerate(melds.size):
            cards[rank] += size - melds.wilds[rank]
        cards[TWO] += sum(melds.wilds) - sum(melds.jokers)
        cards[JOKER] += sum(melds.jokers)
        cards[RED_THREE] += melds.red_threes
    return cards


def test_cards_are_conserved_and_memory_is_true():
    for seed in range(150):
        game = random_game(seed)
        deal, table = game.deal, game.deal.table
        for move in moves_of(game, BOTS):
            assert cards_in(deal) == [count * game.rules.packs for count in PER_PACK]
            assert list(table.hand_sizes) == [sum(hand) for hand in deal.hands]
            assert table.pile_seen == deal.pile
            for known, hand in zip(table.picked_up, deal.hands, strict=True):
                assert all(known[card] <= hand[card] for card in HOLDABLE)
            assert format_move(parse_move(format_move(move))) == format_move(move)


def test_events_tell_all_that_a_move_did():
    kinds = set()
    for seed in range(60):
        game = random_game(seed)
        deal, table = game.deal, game.deal.table
        while table.phase != OVER:
            view, was = deal.view(), deepcopy(deal.view())
            move = BOTS[view.seat % 2](view)
            told = game.play(move)
            values = partial(values_of, told)
            drawn = [view.hand[card] - was.hand[card] for card in HOLDABLE if move.action == DRAW]
            took = [(was.table.top, was.table.pile_size)] * (move.action == TAKE)
            assert len(values(events.CARD_DRAWN)) == sum(drawn)
            assert len(values(events.THREE_LAID)) == view.melds.red_threes - was.melds.red_threes
            assert len(values(events.CANASTA_MADE)) == view.melds.canastas - was.melds.canastas
            assert len(values(events.PILE_FROZEN)) == (table.frozen > was.table.frozen)
            assert len(values(events.WENT_OUT)) == (table.went_out is not None)
            assert values(events.TOP_TAKEN) + values(events.PILE_TAKEN) == [*chain(*took)]
            kinds |= {kind for kind, _, _ in told}
    assert len(kinds) == 7


def any_move(dice, hand):
    action = dice.choice((DRAW, TAKE, MELD, MELD, DISCARD))
    groups = [
        (rank, dice.randint(0, hand[rank] + 1), dice.choice((0, 0, 1, 4)), dice.choice((0, 0, 1)))
        for rank in dice.choices(range(KINDS), k=dice.randint(0, 2))
    ]
    return Move(action, groups if action in (TAKE, MELD) else (), dice.randrange(KINDS))


def test_a_refused_move_changes_nothing_and_its_reason_fits():
    reasons = set()
    for seed in range(30):
        game, dice = random_game(seed), random.Random(seed)
        for _ in moves_of(game, BOTS[:2]):
            before = snapshot(game)
            for _ in range(8):
                move = any_move(dice, game.deal.view().hand)
                if game.deal.refusal(move):
                    with pytest.raises(IllegalMoveError) as refused:
                        game.play(move)
                    reasons.add(str(refused.value))
            assert snapshot(game) == before
    assert len(reasons) > 40
    assert max(map(len, reasons)) <= COLUMNS


def redeal_hidden_cards(deal, dice):
    table = deal.table
    others = [seat for seat in range(len(deal.hands)) if seat != table.turn]
    loose = [card for card in deal.stock[: table.stock_size] if card != RED_THREE]
    red_threes = [RED_THREE] * (table.stock_size - len(loose))
    for seat in others:
        hand, known = deal.hands[seat], table.picked_up[seat]
        loose += [card for card in HOLDABLE for _ in range(hand[card] - known[card])]
        hand[:] = known
    dice.shuffle(loose)
    for seat in others:
        while sum(deal.hands[seat]) < table.hand_sizes[seat]:
            deal.hands[seat][loose.pop()] += 1
    deal.stock[: table.stock_size] = dice.sample(loose + red_threes, table.stock_size)


@pytest.mark.parametrize("bot", BOTS, ids=LEVELS)
def test_redealing_hidden_cards_never_changes_a_bots_move(bot):
    for seed in range(20):
        game, dice = random_game(seed), random.Random(seed)
        for move in moves_of(game, [bot]):
            seen = snapshot(game.deal.view())
            redeal_hidden_cards(game.deal, dice)
            assert snapshot(game.deal.view()) == seen
            assert format_move(bot(game.deal.view())) == format_move(move)


@pytest.mark.parametrize("bot", BOTS, ids=LEVELS)
def test_a_bot_that_is_told_to_stay_does_not_go_out(bot):
    def told_to_stay(view):
        view.may_go_out = False
        move = bot(view)
        assert not goes_out(view, move)
        return move

    for seed in range(40):
        game = random_game(seed)
        list(moves_of(game, [told_to_stay]))
        assert game.deal.table.went_out is None
