"""The `search` bot: it samples the hidden cards, then plays each choice some turns ahead."""

import numpy as np

from engine.cards import FOUR, JOKER, KINDS, RED_THREE, TWO
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, DRAWING, OVER, TAKE
from tools.training.compiled import compiled
from tools.training.compiled.bots import discard_costs, normal
from tools.training.compiled.counting import unseen_cards
from tools.training.compiled.plans import must_take, stage, way_to_take
from tools.training.compiled.play import (
    PER_PACK,
    apply,
    best_other,
    hand_score,
    shuffle,
    table_score,
)
from tools.training.compiled.state import MOST_SIDES, STAGED, STATE, Array, Staged, State

SAMPLES = 24
MOST_DISCARDS = 7
TURNS_AHEAD = 8
USUAL_MARGIN = 80  # points by which a choice must beat `normal`'s own: samples are noisy

# What an unfinished hand is worth beyond the points on the table: a least-squares fit to how
# hands between `normal` players ended.
_RANK_VALUE = np.array([0, 0, 5, 35, 50, 85, 165, 305])  # by its cards, in hand and melded
_OPENED_VALUE = 95
_RED_THREE_VALUE = 160  # before the side opens, when they still count against it
_WILD_VALUE = 95
_CARD_VALUE = 7
_PAIR_VALUE, _PAIR_VALUE_A_PILE_CARD = -17, 5
_TAKE_VALUE_A_CARD = 25


@compiled
def search(s: State, move: Staged, seed: int) -> None:
    """Write the best move into `move`, from a state with only what the seat knows.

    Only draws, takes and discards are searched. Melds are `normal`'s.
    """
    normal(s, move)
    choices = np.empty(MOST_DISCARDS, STAGED)
    count = _list_choices(s, move, choices)
    if count < 2:
        return
    np.random.seed(seed)
    worlds = np.empty(2, STATE)
    values = np.zeros(count)
    values[1 if move.action == TAKE else 0] = USUAL_MARGIN * SAMPLES
    for _ in range(SAMPLES):
        worlds[0] = s
        _deal_the_unseen(worlds[0])
        for choice in range(count):
            worlds[1] = worlds[0]
            values[choice] += _play_ahead(worlds[1], choices[choice])
    best = choices[np.argmax(values)]
    move.action, move.card = best.action, best.card
    move.naturals[:] = best.naturals
    move.wilds[:] = best.wilds


@compiled
def _list_choices(s: State, usual: Staged, choices: Array) -> int:
    if s.phase == DRAWING:
        stage(choices[0], DRAW, 0, 0, 0)
        return 2 if not must_take(s) and way_to_take(s, choices[1]) else 0
    count = 0
    if usual.action == DISCARD:
        for card in np.argsort(discard_costs(s), kind="mergesort"):
            if s.hands[s.turn, card] and count < MOST_DISCARDS:
                stage(choices[count], DISCARD, card, 0, 0)
                count += 1
    return count


@compiled
def _deal_the_unseen(s: State) -> None:
    """Fill the other hands, the pile and the stock at random, keeping what is known."""
    unseen = unseen_cards(s)
    loose = 0
    for card in range(RED_THREE):
        s.stock[loose : loose + unseen[card]] = card
        loose += unseen[card]
    shuffle(s, loose)
    for seat in range(s.players):
        if seat != s.turn:
            s.hands[seat] = s.picked_up[seat]
            for _ in range(s.hand_sizes[seat] - s.picked_up[seat].sum()):
                loose -= 1
                s.hands[seat, s.stock[loose]] += 1
    for card in range(KINDS):
        s.pile[card] = s.pile_seen[card]
    for _ in range(s.pile_size - s.pile_seen.sum()):
        loose -= 1
        s.pile[s.stock[loose]] += 1
    s.pile_seen[:] = s.pile
    red_threes = PER_PACK[RED_THREE] * s.packs - s.red_threes.sum() - s.pile[RED_THREE]
    s.stock[loose : loose + red_threes] = RED_THREE
    shuffle(s, loose + red_threes)


@compiled
def _play_ahead(s: State, first: Staged) -> int:
    """Return the side's lead after `first` and TURNS_AHEAD more turns of `normal` play."""
    side = s.turn % s.sides
    move = np.empty(1, STAGED)
    apply(s, first)
    turns = 0
    while s.phase != OVER and (s.phase != DRAWING or turns < TURNS_AHEAD):
        turns += s.phase == DRAWING
        normal(s, move[0])
        apply(s, move[0])
    values = np.zeros(MOST_SIDES, np.int64)
    for each in range(s.sides):
        values[each] = hand_score(s, each) if s.phase == OVER else _estimated_score(s, each)
    lead: int = values[side] - best_other(s, values, side)
    return lead


@compiled
def _estimated_score(s: State, side: int) -> int:
    value: int = table_score(s, side)
    value += _OPENED_VALUE if s.opened[side] else _RED_THREE_VALUE * s.red_threes[side]
    pair_value = _PAIR_VALUE + _PAIR_VALUE_A_PILE_CARD * s.pile_size
    for rank in range(FOUR, TWO):
        cards = s.sizes[side, rank]
        for seat in range(side, s.players, s.sides):
            cards += s.hands[seat, rank]
            value += pair_value * (s.hands[seat, rank] >= 2)
        if s.sizes[side, rank] < CANASTA:
            value += _RANK_VALUE[min(cards, CANASTA)]
    for seat in range(side, s.players, s.sides):
        value += _WILD_VALUE * (s.hands[seat, TWO] + s.hands[seat, JOKER])
        value += _CARD_VALUE * s.hand_sizes[seat]
    if s.turn % s.sides == side and way_to_take(s, np.empty(1, STAGED)[0]):
        value += _TAKE_VALUE_A_CARD * s.pile_size
    return value
