"""Plays games with the compiled rules and records the learner's decisions."""

import numpy as np

from engine.bots.options import WHOLE_HAND
from engine.moves import OVER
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
from tools.training.compiled.network import (
    ACTOR_ACTIVITY,
    CRITIC_ACTIVITY,
    Activity,
    Network,
    chances,
    forward,
    score,
)
from tools.training.compiled.play import apply, best_other, deal_cards, hand_score, winner_of
from tools.training.compiled.principles import narrow
from tools.training.compiled.state import MOST_SIDES, NOBODY, STAGED, STATE, Array, Staged, State

# Who plays a side: 0 is the learner and higher numbers are its snapshots.
LEARNER, NORMAL, EASY = 0, -1, -2
MOST_DECISIONS_IN_A_HAND = 1000

_GAE_LAMBDA = 0.7  # how far an outcome is credited back, per decision
_POINTS_REWARD = 1 / 2500  # keeps a side trying when the game is as good as decided
_WIN_REWARD = 1.5


@compiled
def decide(
    s: State, net: Network, a: Activity, d: Decision, moves: Array, odds: Array, explore: bool
) -> Staged:
    """Return the network's move. `moves` has room for two moves, and `odds` for the options."""
    list_options(s, d, moves[0], moves[1])
    narrow(s, d, moves[1])
    d.chosen = 0
    if d.count > 1:
        describe_cards(s, d)
        describe_table(s, d, moves[0])
        forward(net, a, d)
        chances(net, a, d, odds)
        if explore:
            roll = np.random.random() - odds[0]
            while roll > 0 and d.chosen < d.count - 1:
                d.chosen += 1
                roll -= odds[d.chosen]
        else:
            d.chosen = np.argmax(odds[: d.count])
        d.chance = odds[d.chosen]
    return move_for(d, moves[0], moves[1])


@compiled
def play_hand(s: State, players: Array, actors: Array, log: Array, used: int, explore: bool) -> int:
    """Play out a dealt hand, logging the learner's decisions; return how many `log` now has."""
    moves, odds = np.empty(2, STAGED), np.empty(64)
    activity = np.empty(1, ACTOR_ACTIVITY)
    while s.phase != OVER:
        side = s.turn % s.sides
        player, move = players[side], moves[0]
        if player == NORMAL:
            normal(s, move)
        elif player == EASY:
            easy(s, move)
        else:
            learning = explore and player == LEARNER
            move = decide(s, actors[player], activity[0], log[used], moves, odds, learning)
            log[used].side = side
            used += learning and log[used].count > 1
        apply(s, move)
    return used


@compiled
def _standing(s: State, totals: Array, side: int) -> float:
    """Rate the totals from -1 (lost) to 1 (won). A lead counts for more as the end nears."""
    winner = winner_of(s, totals)
    if winner != NOBODY:
        return 1.0 if winner == side else -1.0
    rival = best_other(s, totals, side)
    hands_to_go = 0.8 + max(0, s.target - max(totals[side], rival)) / 1500
    return float(np.tanh((totals[side] - rival) / (1700 * np.sqrt(hands_to_go))))


@compiled
def _credit(log: Array, critic: Network, side: int, reward: float) -> None:
    """Share a hand's reward among the side's decisions, as advantages over the critic's guess."""
    activity = np.empty(1, CRITIC_ACTIVITY)
    next_value, advantage = reward, 0.0
    for index in range(len(log) - 1, -1, -1):
        d = log[index]
        if d.side == side:
            forward(critic, activity[0], d)
            d.value = score(critic, activity[0], WHOLE_HAND, 0)
            advantage = next_value - d.value + _GAE_LAMBDA * advantage
            d.advantage = advantage
            next_value = d.value


@compiled
def play_games(
    tables: Array, lineups: Array, actors: Array, critic: Network, log: Array, seed: int
) -> tuple[int, int]:
    """Play game N at `tables[N]` with `lineups[N]`; return the decisions logged and side 0's wins.

    With room in `log` the learner explores, and play stops when it is full. With a `log` of one
    record the learner plays its best.
    """
    np.random.seed(seed)
    explore = len(log) > 1
    states = np.empty(1, STATE)
    used = wins = 0
    for game in range(len(tables)):
        totals = np.zeros(MOST_SIDES, np.int64)
        turn = np.random.randint(tables[game].players)
        while winner_of(tables[game], totals) == NOBODY:
            if explore and used + MOST_DECISIONS_IN_A_HAND > len(log):
                return used, wins
            states[0] = tables[game]
            s = states[0]
            s.turn = turn = (turn + 1) % s.players
            s.totals[:] = totals
            deal_cards(s)
            first, before = used, totals.copy()
            used = play_hand(s, lineups[game], actors, log, used, explore)
            for side in range(s.sides):
                totals[side] += hand_score(s, side)
            for side in range(s.sides):
                scores = totals - before
                reward = _WIN_REWARD * (_standing(s, totals, side) - _standing(s, before, side))
                reward += _POINTS_REWARD * (scores[side] - best_other(s, scores, side))
                _credit(log[first:used], critic, side, reward)
        wins += winner_of(tables[game], totals) == 0
    return used, wins


def new_log(size: int) -> Array:
    return np.zeros(size, DECISION)
