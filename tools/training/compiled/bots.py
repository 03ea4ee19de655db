"""The compiled copy of the `easy` and `normal` bots. Each writes its next move into `move`."""

import numpy as np

from engine.cards import BLACK_THREE, FOUR, RED_THREE, TWO
from engine.games.canasta.bots import discards
from engine.games.canasta.bots import normal as tuning
from engine.games.canasta.bots.counting import CERTAIN
from engine.games.canasta.melds import MOST_WILDS
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DISCARD, DRAW, DRAWING, MELD
from tools.training.compiled import compiled
from tools.training.compiled.counting import after, feeding_chances, should_go_out, unseen_cards
from tools.training.compiled.plans import (
    count_laid,
    must_take,
    stage,
    way_out,
    way_to_open,
    way_to_take,
    wilds_held,
)
from tools.training.compiled.play import POINTS
from tools.training.compiled.state import STAGED, Array, Staged, State


@compiled
def easy(s: State, move: Staged) -> None:
    seat, side = s.turn, s.turn % s.sides
    if s.phase == DRAWING:
        if not way_to_take(s, move):
            stage(move, DRAW, 0, 0, 0)
        return
    if way_out(s, move) or (not s.opened[side] and way_to_open(s, move)):
        return
    for rank in range(FOUR, TWO if s.opened[side] else FOUR):
        held, laid = s.hands[seat, rank], s.sizes[side, rank]
        if held and held + laid >= SMALLEST_MELD:
            found = _meld_and_stay(s, move, rank, held, 0)
        elif held == FEWEST_NATURALS:
            found = _meld_and_stay(s, move, rank, held, 1)
        else:
            found = CANASTA - 2 <= laid < CANASTA and _meld_and_stay(s, move, rank, 0, 1)
        if found:
            return
    costs = np.full(RED_THREE, 1000)
    for card in range(TWO):
        costs[card] = s.hands[seat, card] * 100 + POINTS[card]
    cheapest_discard(s, move, costs)


@compiled
def normal(s: State, move: Staged) -> None:
    if s.phase == DRAWING:
        if not (way_to_take(s, move) and _worth_taking(s, move)):
            stage(move, DRAW, 0, 0, 0)
        return
    if way_out(s, move) and (s.hand_sizes[s.turn] == 1 or should_go_out(after(s, move)[0])):
        return
    if not (_next_meld(s, move) if s.opened[s.turn % s.sides] else way_to_open(s, move)):
        cheapest_discard(s, move, discard_costs(s))


@compiled
def cheapest_discard(s: State, move: Staged, costs: Array) -> None:
    best = -1
    for card in range(RED_THREE):
        if s.hands[s.turn, card] and (best < 0 or costs[card] < costs[best]):
            best = card
    stage(move, DISCARD, best, 0, 0)


@compiled
def _meld_and_stay(s: State, move: Staged, rank: int, naturals: int, wilds: int) -> bool:
    room = MOST_WILDS - s.wilds[s.turn % s.sides, rank]
    if wilds > min(room, wilds_held(s)) or s.hand_sizes[s.turn] - naturals - wilds < 2:
        return False
    stage(move, MELD, rank, naturals, wilds)
    return True


@compiled
def _worth_taking(s: State, take: Staged) -> bool:
    if must_take(s):
        return True
    seat, side = s.turn, s.turn % s.sides
    taken = after(s, take)
    if taken[0].hand_sizes[seat] <= 1:
        return should_go_out(taken[0])
    if taken[0].canastas[side] > s.canastas[side] or not s.stock_size:
        return True
    laid, wilds = count_laid(take)
    margin = wilds * tuning.CARDS_PER_WILD + laid * tuning.CARDS_PER_PAIR // 2
    enough = s.pile_size >= s.draw + (margin if s.opened[side] else 0)
    if enough and taken[0].hand_sizes[seat] >= tuning.SHORT_HAND:
        return True
    out = np.empty(1, STAGED)
    return way_out(taken[0], out[0]) and should_go_out(after(taken[0], out[0])[0])


@compiled
def _next_meld(s: State, move: Staged) -> bool:
    seat, side = s.turn, s.turn % s.sides
    wilds = wilds_held(s)
    closing = s.stock_size < s.players * s.draw
    longest = 0  # of the ranks with a move so far
    for rank in range(FOUR, TWO):
        held, laid = s.hands[seat, rank], s.sizes[side, rank]
        cards = held + laid
        if cards <= longest or cards < SMALLEST_MELD:
            continue
        short = max(CANASTA - cards, 0)
        found = laid < CANASTA and short <= wilds
        found = found and _meld_and_stay(s, move, rank, held, short)
        if not found and held and (closing or not _keeps_in_hand(s, rank)):
            found = _meld_and_stay(s, move, rank, held, 0)
        if not found and closing and laid and (laid < CANASTA or s.wilds[side, rank]):
            found = _meld_and_stay(s, move, rank, 0, 1)
        if found:
            longest = cards
    return longest > 0


@compiled
def _keeps_in_hand(s: State, rank: int) -> bool:
    if s.frozen:
        return bool(s.hands[s.turn, rank] >= 2)
    return bool(s.players == 2 and not s.sizes[s.turn, rank])


@compiled
def discard_costs(s: State) -> Array:
    unseen = unseen_cards(s)
    costs = feeding_chances(s, unseen)
    costs[BLACK_THREE] = discards.BLACK_THREE_SAVED if s.pile_size < discards.BIG_PILE else 0
    for card in range(TWO, RED_THREE):
        costs[card] = discards.WILD_SAVED + POINTS[card]
    for card in range(FOUR, TWO):
        held = s.hands[s.turn, card]
        stake = (s.pile_size + 1) * discards.FEEDING_PER_CARD
        if CANASTA - 2 <= s.sizes[(s.turn + 1) % s.sides, card] < CANASTA:
            stake += discards.FEEDING_CANASTA
        costs[card] = costs[card] * stake // CERTAIN + unseen[card] * discards.PER_COPY_TO_COME
        if held > 1:
            costs[card] += discards.BREAKS_PAIR if held == 2 else discards.BREAKS_SET
        if s.sizes[s.turn % s.sides, card]:
            costs[card] += discards.FITS_OUR_MELD
    return costs
