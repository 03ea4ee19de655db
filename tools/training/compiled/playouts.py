"""Gathers a coach's training samples: positions with every option played out by experts."""

import numpy as np

from engine.bots.grades import GAME_POINTS
from engine.bots.options import DISCARD_CARD
from engine.moves import DISCARD, OVER
from tools.players import CARELESS_ONE_IN
from tools.training.compiled import compiled
from tools.training.compiled.bots import easy, normal
from tools.training.compiled.features import (
    DECISION,
    Decision,
    describe_cards,
    describe_table,
    list_options,
    move_for,
)
from tools.training.compiled.network import ACTOR_ACTIVITY
from tools.training.compiled.play import apply, best_other, deal_cards, hand_score, winner_of
from tools.training.compiled.selfplay import EASY, LEARNER, NORMAL, decide, play_hand
from tools.training.compiled.state import MOST_SIDES, NOBODY, STAGED, STATE, Array, State

_PLAYERS = np.array((NORMAL,) * 5 + (LEARNER,) * 4 + (EASY,))  # a hand's tables, by their shares
_SAMPLED = 0.1  # few from each hand, whose hidden cards they would all share
_MIXED_TABLES = 0.4


@compiled
def gather(tables: Array, experts: Array, log: Array, outcomes: Array, seed: int) -> None:
    """Fill `log` with decisions, and `outcomes` with the lead that each option came to."""
    np.random.seed(seed)
    states, scratch = np.empty(1, STATE), np.empty(1, DECISION)
    moves, odds, activity = np.empty(2, STAGED), np.empty(64), np.empty(1, ACTOR_ACTIVITY)
    used = 0
    while used < len(log):
        states[0] = tables[np.random.randint(len(tables))]
        s = states[0]
        s.turn = np.random.randint(s.players)
        progress = max(0.0, 1.3 * np.random.random() - 0.3)
        players = _PLAYERS[np.random.randint(0, len(_PLAYERS), MOST_SIDES)]
        if np.random.random() > _MIXED_TABLES:
            players[:] = players[0]
        for side in range(s.sides):
            s.totals[side] = int(s.target * progress * np.sqrt(np.random.random()))
        deal_cards(s)
        while s.phase != OVER and used < len(log):
            if np.random.random() < _SAMPLED:
                used += _try_each_option(s, experts, log[used], outcomes[used], scratch)
            player, move = players[s.turn % s.sides], moves[0]
            if player == NORMAL:
                normal(s, move)
            elif player == EASY:
                easy(s, move)
            else:
                move = decide(s, experts[0], activity[0], scratch[0], moves, odds, False)
            if move.action == DISCARD and np.random.randint(CARELESS_ONE_IN) == 0:
                held = np.nonzero(s.hands[s.turn])[0]
                move.card = held[np.random.randint(len(held))]
            apply(s, move)


@compiled
def _try_each_option(s: State, experts: Array, d: Decision, leads: Array, scratch: Array) -> bool:
    """Play out each option into `leads`, or return False if there is no choice.

    All options meet the same hidden cards, so that luck cancels.
    """
    moves, trial = np.empty(2, STAGED), np.empty(1, STATE)
    list_options(s, d, moves[0], moves[1])
    if d.count < 2 or (s.hand_sizes[s.turn] == 1 and d.options[d.count - 1, 1] == DISCARD_CARD):
        return False
    describe_cards(s, d)
    describe_table(s, d, moves[0])
    for option in range(d.count):
        d.chosen, trial[0], staged = option, s, moves.copy()
        apply(trial[0], move_for(d, staged[0], staged[1]))
        play_hand(trial[0], np.full(MOST_SIDES, LEARNER), experts, scratch, 0, False)
        leads[option] = _lead(trial[0], s.turn % s.sides)
    return True


@compiled
def _lead(s: State, side: int) -> int:
    scores = np.zeros(MOST_SIDES, np.int64)
    for each in range(s.sides):
        scores[each] = hand_score(s, each)
    winner = winner_of(s, s.totals + scores)
    game = 0 if winner == NOBODY else GAME_POINTS if winner == side else -GAME_POINTS
    return int(scores[side] - best_other(s, scores, side) + game)
