"""Dealing, moving and scoring: the compiled copy of Canasta's `deal.py` and `melds.py`."""

import numpy as np

from engine import cards
from engine.cards import JOKER, KINDS, NO_CARD, RED_THREE, TWO
from engine.games.canasta.deal import GOING_OUT_CONCEALED
from engine.melds import CANASTA, GOING_OUT, MIXED_CANASTA, NATURAL_CANASTA, RED_THREE_BONUS
from engine.moves import DISCARD, DRAW, DRAWING, DREW, OVER, TAKE, TOOK
from engine.table import TEMPTING_PILE
from tools.training.compiled import compiled
from tools.training.compiled.state import NOBODY, RANKS, Array, Staged, State

POINTS = np.array(list(cards.POINTS))
PER_PACK = np.array(list(cards.PER_PACK))


@compiled
def shuffle(s: State, count: int) -> None:
    """Shuffle the first `count` cards of the stock."""
    for last in range(count - 1, 0, -1):
        other = int(np.random.random() * (last + 1))
        s.stock[last], s.stock[other] = s.stock[other], s.stock[last]


@compiled
def deal_cards(s: State) -> None:
    """Deal a fresh hand into a state that has only its rules, totals and turn."""
    for card in range(KINDS):
        for _ in range(PER_PACK[card] * s.packs):
            s.stock[s.stock_size] = card
            s.stock_size += 1
    shuffle(s, s.stock_size)
    for seat in range(s.players):
        _draw(s, seat, s.deal)
    s.top = NO_CARD
    while s.top >= TWO:
        s.stock_size -= 1
        _add_to_pile(s, s.stock[s.stock_size])


@compiled
def apply(s: State, move: Staged) -> None:
    """Make a move that is known to be legal."""
    seat = s.turn
    if s.phase == DRAWING:
        s.unconcealed = s.melded[seat]
        s.new_ranks = 0
    if move.action == DRAW:
        if s.pile_size:
            _pass_over(s)
        s.phase = DREW if _draw(s, seat, s.draw) else OVER
        return
    if move.action == DISCARD:
        _remove_from_hand(s, move.card, 1)
        s.discarded[seat, move.card] += 1
        s.thrown_at[seat, move.card] = s.drawn[seat] + 1
        _add_to_pile(s, move.card)
    else:
        lay(s, move)
    if not s.hand_sizes[seat]:
        s.phase = OVER
        s.went_out = seat
        for rank in range(RANKS):
            if s.sizes[seat % s.sides, rank] >= CANASTA and s.new_ranks >> rank & 1:
                s.concealed = not s.unconcealed
    elif move.action == DISCARD:
        if s.stock_size or s.play_on:
            s.turn = (seat + 1) % s.players
            s.phase = DRAWING
        else:
            s.phase = OVER


@compiled
def _pass_over(s: State) -> None:
    seat = s.turn
    s.passed_over[seat, s.top] += 1
    if s.pile_size > 1 or s.take_single:
        s.passed_at[seat, s.top] = s.drawn[seat] + 1
    if s.pile_size >= TEMPTING_PILE and s.opened[seat % s.sides]:
        s.refused_at[seat, s.top] = s.drawn[seat] + 1


@compiled
def lay(s: State, move: Staged) -> None:
    """Make a meld or a take, without checking whether the hand is over."""
    seat = s.turn
    for rank in range(RANKS):
        naturals, wilds = move.naturals[rank], move.wilds[rank]
        if naturals or wilds:
            jokers = min(wilds, s.hands[seat, JOKER])
            _remove_from_hand(s, rank, naturals)
            _remove_from_hand(s, JOKER, jokers)
            _remove_from_hand(s, TWO, wilds - jokers)
            _add_to_meld(s, rank, naturals, wilds, jokers)
    if move.action != TAKE:
        return
    _add_to_meld(s, s.top, 1, 0, 0)
    s.pile[s.top] -= 1
    s.pile_seen[s.top] -= 1
    s.red_threes[seat % s.sides] += s.pile[RED_THREE]
    s.hand_sizes[seat] += s.pile_size - 1 - s.pile[RED_THREE]
    for card in range(RED_THREE):
        s.hands[seat, card] += s.pile[card]
        s.picked_up[seat, card] += s.pile_seen[card]
    for card in range(KINDS):
        s.pile[card] = s.pile_seen[card] = 0
    s.pile_size = s.frozen = 0
    s.top = NO_CARD
    s.phase = TOOK


@compiled
def _remove_from_hand(s: State, card: int, count: int) -> None:
    s.hands[s.turn, card] -= count
    s.hand_sizes[s.turn] -= count
    s.picked_up[s.turn, card] = max(0, s.picked_up[s.turn, card] - count)


@compiled
def _add_to_meld(s: State, rank: int, naturals: int, wilds: int, jokers: int) -> None:
    side = s.turn % s.sides
    before = s.sizes[side, rank]
    if not before:
        s.new_ranks |= 1 << rank
    elif not s.new_ranks >> rank & 1:
        s.unconcealed = 1
    s.sizes[side, rank] += naturals + wilds
    s.wilds[side, rank] += wilds
    s.jokers[side, rank] += jokers
    s.opened[side] = s.melded[s.turn] = 1
    if naturals:
        s.laid_at[s.turn, rank] = s.drawn[s.turn] + 1
    if before < CANASTA <= s.sizes[side, rank]:
        s.canastas[side] += 1


@compiled
def _add_to_pile(s: State, card: int) -> None:
    s.pile[card] += 1
    s.pile_seen[card] += 1
    s.pile_size += 1
    s.top = card
    if card >= TWO:
        s.frozen = 1


@compiled
def _draw(s: State, seat: int, wanted: int) -> int:
    came = 0
    while came < wanted and s.stock_size:
        s.stock_size -= 1
        card = s.stock[s.stock_size]
        if card == RED_THREE:
            s.red_threes[seat % s.sides] += 1
        else:
            s.hands[seat, card] += 1
            came += 1
    s.hand_sizes[seat] += came
    s.drawn[seat] += came
    return came


@compiled
def table_score(s: State, side: int) -> int:
    """Return a side's score for its melds and red threes."""
    score = 0
    for rank in range(RANKS):
        size, wilds, jokers = s.sizes[side, rank], s.wilds[side, rank], s.jokers[side, rank]
        score += (size - wilds) * POINTS[rank]
        score += (wilds - jokers) * POINTS[TWO] + jokers * POINTS[JOKER]
        if size >= CANASTA:
            score += MIXED_CANASTA if wilds else NATURAL_CANASTA
    red_threes: int = s.red_threes[side] * RED_THREE_BONUS
    if s.red_threes[side] >= (4 if s.packs == 2 else 5) and (s.opened[side] or s.double_penalty):
        red_threes *= 2
    return score + (red_threes if s.opened[side] else -red_threes)


@compiled
def hand_score(s: State, side: int) -> int:
    score = table_score(s, side)
    if s.went_out != NOBODY and s.went_out % s.sides == side:
        score += GOING_OUT_CONCEALED if s.concealed else GOING_OUT
    for seat in range(side, s.players, s.sides):
        for card in range(RED_THREE):
            score -= s.hands[seat, card] * POINTS[card]
    return score


@compiled
def best_other(s: State, values: Array, side: int) -> int:
    """Return the highest of the other sides' values."""
    best: int = max(values[(side + 1) % s.sides], values[(side + s.sides - 1) % s.sides])
    return best


@compiled
def winner_of(s: State, totals: Array) -> int:
    """Return the side that has won with these totals, or NOBODY."""
    for side in range(s.sides):
        if totals[side] >= s.target and totals[side] > best_other(s, totals, side):
            return side
    return NOBODY
