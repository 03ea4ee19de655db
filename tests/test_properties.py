"""What must hold at every table, under any options."""

import random
from copy import deepcopy
from functools import partial
from itertools import chain

import pytest

from engine import events
from engine.cards import BLACK_THREE, HOLDABLE, JOKER, KINDS, PER_PACK, RED_THREE, TWO
from engine.games import LEVELS, load_bot
from engine.melds import CANASTA
from engine.moves import (
    DISCARD,
    DRAW,
    MELD,
    OVER,
    SHOW,
    TAKE,
    THREE,
    IllegalMoveError,
    Move,
    values_of,
)
from engine.notation import format_move, parse_move
from tests.playing import BOTS, GAME_NAMES, bots_of, moves_of, random_game, snapshot
from ui.tiles import COLUMNS

every_game = pytest.mark.parametrize("name", GAME_NAMES)
every_level = pytest.mark.parametrize("level", LEVELS)


def seeds(name, count):
    """The later games' hands are longer, so fewer of them are played."""
    return range(count if name == "canasta" else count // 5)


def cards_in(deal):
    loose = [*deal.pile(), *deal.stock[: deal.table.stock_size], *chain(*deal.aside)]
    cards = [loose.count(card) for card in range(KINDS)]
    for hand in deal.hands:
        cards = [count + held for count, held in zip(cards, hand, strict=True)]
    for melds in deal.table.melds:
        cards = [count + laid for count, laid in zip(cards, cards_melded(melds), strict=True)]
        cards[RED_THREE] += melds.red_threes
        cards[BLACK_THREE] += getattr(melds, "black_threes", 0)
    return cards


def cards_melded(melds):
    cards, books = [0] * KINDS, getattr(melds, "books", b"")
    shapes = list(enumerate(zip(melds.size, melds.wilds, melds.jokers, strict=True)))
    shapes += [(books[at], (CANASTA, *books[at + 1 : at + 3])) for at in range(0, len(books), 3)]
    for rank, (size, wilds, jokers) in shapes:
        cards[rank] += size - wilds
        cards[TWO] += wilds - jokers
        cards[JOKER] += jokers
    assert cards == list(melds.cards)
    return cards


@every_game
def test_cards_are_conserved_and_memory_is_true(name):
    for seed in seeds(name, 150):
        game = random_game(seed, name)
        deal, table = game.deal, game.deal.table
        packs = [count * game.rules.packs for count in PER_PACK]
        for move in moves_of(game, bots_of(name)):
            assert cards_in(deal) == packs
            assert list(table.hand_sizes) == [sum(hand) for hand in deal.hands]
            assert list(table.aside_sizes) == [len(cards) for cards in deal.aside]
            assert list(table.pile_seen) == [*map(deal.pile().count, range(KINDS))]
            for known, hand in zip(table.picked_up, deal.hands, strict=True):
                assert all(known[card] <= hand[card] for card in range(KINDS))
            assert format_move(parse_move(format_move(move))) == format_move(move)
        assert cards_in(deal) == packs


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
    action = dice.choice((DRAW, TAKE, MELD, MELD, DISCARD) * 3 + (THREE, SHOW))
    groups = [
        (rank, dice.randint(0, hand[rank] + 1), dice.choice((0, 0, 1, 4)), dice.choice((0, 0, 1)))
        for rank in dice.choices(range(KINDS), k=dice.randint(0, 2))
    ]
    return Move(action, groups if action in (TAKE, MELD) else (), dice.randrange(KINDS))


@every_game
def test_a_refused_move_changes_nothing_and_its_reason_fits(name):
    reasons = set()
    for seed in seeds(name, 30):
        game, dice = random_game(seed, name), random.Random(seed)
        for _ in moves_of(game, bots_of(name)[:2]):
            before = snapshot(game)
            for _ in range(8):
                move = any_move(dice, game.deal.view().hand)
                if game.deal.refusal(move):
                    with pytest.raises(IllegalMoveError) as refused:
                        game.play(move)
                    reasons.add(str(refused.value))
            assert snapshot(game) == before
    assert len(reasons) > (40 if name == "canasta" else 15)
    assert max(map(len, reasons)) <= COLUMNS


def redeal_hidden_cards(deal, dice):
    """The stock, the others' hands, and every foot or talon, even the player's own."""
    table = deal.table
    others = [seat for seat in range(len(deal.hands)) if seat != table.turn]
    face_down = [*deal.stock[: table.stock_size], *chain(*deal.aside)]
    loose = [card for card in face_down if card != RED_THREE or table.rules.holds_red_threes()]
    red_threes = [RED_THREE] * (len(face_down) - len(loose))
    for seat in others:
        hand, known = deal.hands[seat], table.picked_up[seat]
        loose += [card for card in range(KINDS) for _ in range(hand[card] - known[card])]
        hand[:] = known
    dice.shuffle(loose)
    for seat in others:
        while sum(deal.hands[seat]) < table.hand_sizes[seat]:
            deal.hands[seat][loose.pop()] += 1
    loose = dice.sample(loose + red_threes, len(face_down))
    deal.aside = [bytes(loose.pop() for _ in cards) for cards in deal.aside]
    deal.stock[: table.stock_size] = loose


@every_game
@every_level
def test_redealing_hidden_cards_never_changes_a_bots_move(name, level):
    bot = load_bot(name, level)
    for seed in seeds(name, 20):
        game, dice = random_game(seed, name), random.Random(seed)
        for move in moves_of(game, [bot]):
            seen = snapshot(game.deal.view())
            redeal_hidden_cards(game.deal, dice)
            assert snapshot(game.deal.view()) == seen
            assert format_move(bot(game.deal.view())) == format_move(move)


@every_game
@every_level
def test_a_bot_that_is_told_to_stay_does_not_go_out(name, level):
    bot = load_bot(name, level)

    def told_to_stay(view):
        view.may_go_out = False
        move = bot(view)
        assert not view.goes_out(move)
        return move

    for seed in seeds(name, 40):
        game = random_game(seed, name)
        list(moves_of(game, [told_to_stay]))
        assert game.deal.table.went_out is None
