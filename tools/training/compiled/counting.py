"""The compiled copy of Canasta's `bots/counting.py`, and of `engine/bots/outlook.py`."""

import numpy as np

from engine.bots.outlook import UNSEEN_CARD
from engine.cards import FOUR, JOKER, RED_THREE, TWO
from engine.games.canasta.bots.counting import CERTAIN, holds_at_least
from engine.games.canasta.bots.normal import OWNING_LEAD, SHORT_STOCK
from engine.melds import GOING_OUT
from tools.training.compiled import compiled
from tools.training.compiled.play import PER_PACK, best_other, lay, table_score, winner_of
from tools.training.compiled.state import MOST_SIDES, NOBODY, RANKS, STATE, Array, Staged, State

_holds_at_least = compiled(holds_at_least)


@compiled
def unseen_cards(s: State) -> Array:
    unseen = np.empty(RED_THREE, np.int64)
    for card in range(RED_THREE):
        unseen[card] = PER_PACK[card] * s.packs - s.hands[s.turn, card] - s.pile_seen[card]
        for seat in range(s.players):
            if seat != s.turn:
                unseen[card] -= s.picked_up[seat, card]
    for side in range(s.sides):
        for rank in range(RANKS):
            unseen[rank] -= s.sizes[side, rank] - s.wilds[side, rank]
            unseen[TWO] -= s.wilds[side, rank] - s.jokers[side, rank]
            unseen[JOKER] -= s.jokers[side, rank]
    return unseen


@compiled
def feeding_chances(s: State, unseen: Array) -> Array:
    seat = (s.turn + 1) % s.players
    side = seat % s.sides
    frozen = s.frozen or not s.opened[side]
    unknown = s.hand_sizes[seat]
    for card in range(RED_THREE):
        unknown -= s.picked_up[seat, card]
    share = min(CERTAIN, CERTAIN * unknown // max(1, unseen.sum()))
    has_wild = 0
    if s.take_with_wild and not frozen:
        known = s.picked_up[seat, TWO] + s.picked_up[seat, JOKER]
        has_wild = _holds_at_least(1 - known, unseen[TWO] + unseen[JOKER], share)
    chances = np.zeros(RED_THREE, np.int64)
    for rank in range(FOUR, TWO):
        if not s.hands[s.turn, rank]:
            continue
        if s.sizes[side, rank] and not frozen:
            chances[rank] = CERTAIN
            continue
        known = s.picked_up[seat, rank]
        chances[rank] = pair = _holds_at_least(2 - known, unseen[rank], share)
        if has_wild:
            single = _holds_at_least(1 - known, unseen[rank], share) - pair
            chances[rank] += single * has_wild // CERTAIN
    return chances


@compiled
def after(s: State, move: Staged) -> Array:
    """Return a one-record array with the state that a meld or take would leave."""
    copy = np.empty(1, STATE)
    copy[0] = s
    lay(copy[0], move)
    return copy


@compiled
def cards_by_side(s: State) -> Array:
    cards = np.zeros(MOST_SIDES, np.int64)
    for seat in range(s.players):
        cards[seat % s.sides] += s.hand_sizes[seat]
    return cards


@compiled
def likely_totals(s: State) -> Array:
    totals = cards_by_side(s)
    for side in range(s.sides):
        totals[side] = s.totals[side] + table_score(s, side) - totals[side] * UNSEEN_CARD
    return totals


@compiled
def winner_if_out(s: State) -> int:
    totals = likely_totals(s)
    totals[s.turn % s.sides] += GOING_OUT
    return winner_of(s, totals)


@compiled
def should_go_out(s: State) -> bool:
    side = s.turn % s.sides
    winner = winner_if_out(s)
    if winner != NOBODY:
        return bool(winner == side)
    cards = cards_by_side(s)
    return bool(
        s.stock_size <= SHORT_STOCK or cards[side] - best_other(s, cards, side) < OWNING_LEAD
    )
