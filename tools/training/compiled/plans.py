"""The compiled copy of Canasta's `plans.py`, and as much of the referee as those plans need.

Each `way_...` function writes its plan into `move` and returns whether it found one.
"""

import numpy as np

from engine.cards import ACE, BLACK_THREE, FOUR, JOKER, NO_CARD, RED_THREE, TWO
from engine.games.canasta.melds import MOST_WILDS
from engine.games.canasta.plans import WILD_COST
from engine.melds import CANASTA, FEWEST_NATURALS, MIXED_CANASTA, NATURAL_CANASTA, SMALLEST_MELD
from engine.moves import DRAWING, DREW, MELD, TAKE
from tools.training.compiled import compiled
from tools.training.compiled.play import POINTS
from tools.training.compiled.state import RANKS, Array, Staged, State


@compiled
def stage(move: Staged, action: int, rank: int, naturals: int, wilds: int) -> None:
    """Make `move` a move of one group; for a discard, `rank` is the card."""
    move.action = action
    move.card = rank
    for other in range(RANKS):
        move.naturals[other] = naturals if other == rank else 0
        move.wilds[other] = wilds if other == rank else 0


@compiled
def count_laid(move: Staged) -> tuple[int, int]:
    """Return how many cards the move lays from the hand, and how many of them are wild."""
    naturals = wilds = 0
    for rank in range(RANKS):
        naturals += move.naturals[rank]
        wilds += move.wilds[rank]
    return naturals + wilds, wilds


@compiled
def wilds_held(s: State) -> int:
    held: int = s.hands[s.turn, TWO] + s.hands[s.turn, JOKER]
    return held


@compiled
def minimum_for(s: State, side: int) -> int:
    total = s.totals[side]
    if s.opened[side]:
        return 0
    if total < 1500:
        return 15 if total < 0 and s.low_opening else 50
    if total < 3000:
        return 90
    return 150 if s.players == 6 and s.sides == 2 and total >= 7000 else 120


@compiled
def cards_left_after(s: State, laid: int) -> int:
    left: int = s.hand_sizes[s.turn] - laid
    if s.phase == DRAWING:
        left += s.pile_size - 1 - s.pile_seen[RED_THREE]
    return left


@compiled
def pile_is_stopped(s: State) -> bool:
    single = s.pile_size == 1 and (not s.take_single or s.hand_sizes[s.turn] == 1)
    return bool(s.top >= TWO or s.top == BLACK_THREE or single)


@compiled
def must_take(s: State) -> bool:
    if s.stock_size or not s.play_on or s.frozen or pile_is_stopped(s):
        return False
    return bool(s.sizes[s.turn % s.sides, s.top])


@compiled
def is_legal(s: State, move: Staged) -> bool:
    """Return whether a meld or take is legal, given held cards and a pile that is not stopped."""
    seat, side = s.turn, s.turn % s.sides
    top = s.top if move.action == TAKE else NO_CARD
    if top != NO_CARD and move.naturals[top] < 2:
        with_wild = s.take_with_wild and move.naturals[top] and move.wilds[top]
        if s.frozen or not s.opened[side] or not (s.sizes[side, top] or with_wild):
            return False
    laid, wilds_laid = count_laid(move)
    left = cards_left_after(s, laid)
    last_is_wild = wilds_held(s) > wilds_laid
    if top != NO_CARD and s.pile_seen[TWO] + s.pile_seen[JOKER]:
        last_is_wild = True
    jokers = min(wilds_laid, s.hands[seat, JOKER])
    points = jokers * POINTS[JOKER] + (wilds_laid - jokers) * POINTS[TWO]
    missing, last_completes = s.canastas_needed, False
    for rank in range(RANKS):
        naturals = move.naturals[rank] + (rank == top)
        size = s.sizes[side, rank] + naturals + move.wilds[rank]
        wilds = s.wilds[side, rank] + move.wilds[rank]
        if size and (size < SMALLEST_MELD or wilds > MOST_WILDS or size - wilds < FEWEST_NATURALS):
            return False
        points += naturals * POINTS[rank]
        missing -= size >= CANASTA
        kept = s.hands[seat, rank] - naturals + (s.pile_seen[rank] if top != NO_CARD else 0)
        room = rank != BLACK_THREE and wilds < MOST_WILDS
        if size == CANASTA - 1 and (kept or (last_is_wild and room)):
            last_completes = True
    waived = left <= 1 and s.waive_minimum and s.phase == DREW
    if points < minimum_for(s, side) and not waived:
        return False
    if left > 1:
        return not move.naturals[BLACK_THREE]
    if s.must_discard:
        return bool(left == 1 and missing <= 0)
    return bool(missing <= 0 or (missing == 1 and last_completes))


@compiled
def way_to_take(s: State, move: Staged) -> bool:
    if pile_is_stopped(s):
        return False
    side, top = s.turn % s.sides, s.top
    held = s.hands[s.turn, top]
    if not s.opened[side]:
        return bool(held >= 2 and (way_to_open(s, move) or _take_to_go_out(s, move)))
    if held < 2 and s.frozen:
        return False
    possible = (
        s.sizes[side, top] > 0,
        held >= 2,
        held > 0 and s.take_with_wild > 0 and wilds_held(s) > 0,
    )
    for choice, (naturals, wilds) in enumerate(((0, 0), (2, 0), (1, 1))):
        if possible[choice]:
            stage(move, TAKE, top, naturals, wilds)
            if is_legal(s, move):
                return True
    return bool((possible[0] or possible[1] or possible[2]) and _take_to_go_out(s, move))


@compiled
def _take_to_go_out(s: State, move: Staged) -> bool:
    if way_out(s, move):
        return True
    side = s.turn % s.sides
    for finished in range(FOUR, TWO if cards_left_after(s, s.hand_sizes[s.turn]) == 1 else FOUR):
        s.sizes[side, finished] += 1
        found = _lay_everything(s, move, NO_CARD)
        s.sizes[side, finished] -= 1
        if found and is_legal(s, move):
            return True
    return False


@compiled
def way_to_open(s: State, move: Staged) -> bool:
    top = s.top if s.phase == DRAWING else NO_CARD
    by_value = np.zeros((3, RANKS), np.int64)  # aces, tens and fives, each longest first
    counts = np.zeros(3, np.int64)
    for held in range(4 * s.packs, 1, -1):
        for rank in range(FOUR, TWO):
            if s.hands[s.turn, rank] == held and rank != top:
                value = 0 if rank == ACE else 1 if POINTS[rank] == 10 else 2
                by_value[value, counts[value]] = rank
                counts[value] += 1
    ranks = np.zeros(RANKS, np.int64)
    best = unbeaten = 1000
    for aces in range(counts[0], -1, -1):
        for tens in range(counts[1] + 1):
            for fives in range(counts[2] + 1):
                count = 0
                for value, number in enumerate((aces, tens, fives)):
                    for place in range(number):
                        ranks[count] = by_value[value, place]
                        count += 1
                best, go_on = _consider(s, move, ranks[:count], top, best)
                if not go_on:
                    break
    return best < unbeaten


@compiled
def _consider(s: State, move: Staged, ranks: Array, top: int, best: int) -> tuple[int, bool]:
    seat, minimum = s.turn, minimum_for(s, s.turn % s.sides)
    melds = len(ranks) + (top != NO_CARD)
    pairs = reach = 0
    for rank in ranks:
        pairs += s.hands[seat, rank] < SMALLEST_MELD
        reach += s.hands[seat, rank] * POINTS[rank]
    least_cost = melds * SMALLEST_MELD - (top != NO_CARD)
    if pairs > wilds_held(s) or least_cost + pairs * WILD_COST >= best:
        return best, False
    if top != NO_CARD:
        reach += (s.hands[seat, top] + 1) * POINTS[top]
    for wilds in range(pairs, min(wilds_held(s), melds * MOST_WILDS) + 1):
        if least_cost + wilds * WILD_COST >= best:
            break
        jokers = min(wilds, s.hands[seat, JOKER])
        wild_points = jokers * POINTS[JOKER] + (wilds - jokers) * POINTS[TWO]
        if reach + wild_points >= minimum:
            laid = _fill(s, ranks, top, wilds - pairs, minimum - wild_points)
            cards = laid.sum()
            if cards_left_after(s, cards) >= 2 and cards + wilds * WILD_COST < best:
                best = cards + wilds * WILD_COST
                move.action = MELD if top == NO_CARD else TAKE
                for rank in range(RANKS):
                    move.naturals[rank], move.wilds[rank] = laid[0, rank], laid[1, rank]
    return best, True


@compiled
def _fill(s: State, ranks: Array, top: int, spare: int, wanted: int) -> Array:
    """Return an opening's naturals and wilds by rank, with `wanted` points in naturals."""
    laid = np.zeros((2, RANKS), np.int64)
    for rank in ranks[::-1]:
        held = s.hands[s.turn, rank]
        if held < SMALLEST_MELD or spare:
            laid[1, rank] = 1
            spare -= held >= SMALLEST_MELD
        laid[0, rank] = SMALLEST_MELD - laid[1, rank]
        wanted -= laid[0, rank] * POINTS[rank]
    if top != NO_CARD:
        laid[0, top] = FEWEST_NATURALS
        wanted -= SMALLEST_MELD * POINTS[top]
    for rank in range(ACE, BLACK_THREE, -1):
        if laid[0, rank]:
            more = min(spare, MOST_WILDS - laid[1, rank])
            laid[1, rank] += more
            spare -= more
            while wanted > 0 and laid[0, rank] < s.hands[s.turn, rank]:
                laid[0, rank] += 1
                wanted -= POINTS[rank]
    return laid


@compiled
def way_out(s: State, move: Staged) -> bool:
    seat, side = s.turn, s.turn % s.sides
    taking = s.phase == DRAWING
    if taking and pile_is_stopped(s):
        return False
    unmeldable, stray = 0, NO_CARD
    for rank in range(RANKS):
        cards = s.hands[seat, rank] + s.sizes[side, rank] + (taking and rank == s.top)
        if cards == 1 or (rank == BLACK_THREE and cards == 2):
            unmeldable += cards
            stray = rank
    if unmeldable > 1 or not _lay_everything(s, move, NO_CARD):
        return False
    best, best_bonus = NO_CARD, 0
    for place in range(RED_THREE + 1):
        keep = place - 1 if place else NO_CARD
        if (unmeldable and keep != stray) or (keep != NO_CARD and not s.hands[seat, keep]):
            continue
        if not _lay_everything(s, move, keep):
            continue
        laid, bonus = count_laid(move)[0], 0
        for rank in range(FOUR, TWO):
            naturals = move.naturals[rank] + (taking and rank == s.top)
            if s.sizes[side, rank] + naturals + move.wilds[rank] >= CANASTA:
                bonus += (
                    MIXED_CANASTA if move.wilds[rank] or s.wilds[side, rank] else NATURAL_CANASTA
                )
        if laid == s.hand_sizes[seat] - (keep != NO_CARD) and bonus > best_bonus:
            if not laid and not taking:
                return False
            if is_legal(s, move):
                best, best_bonus = keep, bonus
    return best_bonus > 0 and _lay_everything(s, move, best)


@compiled
def _lay_everything(s: State, move: Staged, keep: int) -> bool:
    """Put the whole hand but `keep` in `move`. Return whether that has the canastas to go out."""
    seat, side = s.turn, s.turn % s.sides
    taking = s.phase == DRAWING
    move.action = TAKE if taking else MELD
    spare = wilds_held(s) - (keep in (TWO, JOKER))
    order = np.full(RANKS, 10_000)  # cards short of a canasta, then rank
    for rank in range(RANKS):
        move.naturals[rank] = s.hands[seat, rank] - (rank == keep)
        cards = s.sizes[side, rank] + move.naturals[rank] + (taking and rank == s.top)
        move.wilds[rank] = rank != BLACK_THREE and cards == FEWEST_NATURALS
        spare -= move.wilds[rank]
        if rank != BLACK_THREE and cards >= FEWEST_NATURALS:
            order[rank] = (CANASTA - cards - move.wilds[rank]) * RANKS + rank
    if spare < 0:
        return False
    order = np.sort(order[order < 10_000])
    canastas = 0
    for key in order:
        short, rank = divmod(key, RANKS)
        if short <= min(spare, MOST_WILDS - s.wilds[side, rank] - move.wilds[rank]):
            canastas += 1
            move.wilds[rank] += max(short, 0)
            spare -= max(short, 0)
    for spoil_natural_canastas in (False, True):
        for key in order:
            short, rank = divmod(key, RANKS)
            if spoil_natural_canastas or short > 0 or s.wilds[side, rank]:
                more = min(spare, MOST_WILDS - s.wilds[side, rank] - move.wilds[rank])
                move.wilds[rank] += more
                spare -= more
    return bool(canastas >= s.canastas_needed)
