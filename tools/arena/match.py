"""A match between two bots, in which each seed is played once from every side."""

import math
import statistics
from dataclasses import dataclass

from engine.game import Game
from engine.options import BaseRules
from engine.rng import SEEDS
from tools.players import bot_named, play_out

Z = 1.96  # for 95%


@dataclass(frozen=True)
class Outcome:
    """One seed's games, from the first bot's point of view. Rivals' points are their mean."""

    wins: int
    hands: int
    points: int
    rival_points: float


def play_seed(rules: BaseRules, bot: str, rival: str, seed: int) -> Outcome:
    wins = hands = points = rival_points = 0
    for side in range(rules.sides):
        game = Game(rules, seed % SEEDS, bytes(rules.players))
        names = (bot if rules.side_of(seat) == side else rival for seat in range(rules.players))
        play_out(game, [bot_named(rules.game, name) for name in names])
        totals = game.totals()
        winner = game.winner()
        wins += (totals.index(max(totals)) if winner is None else winner) == side
        hands += game.hands_played()
        points += totals[side]
        rival_points += sum(totals) - totals[side]
    return Outcome(wins, hands, points, rival_points / (rules.sides - 1))


def win_interval(outcomes: list[Outcome], sides: int) -> tuple[float, float]:
    """Wilson's 95% interval. Games that share a seed count for less if they vary together."""
    games = len(outcomes) * sides
    rate = sum(outcome.wins for outcome in outcomes) / games
    spread = statistics.pvariance([outcome.wins / sides for outcome in outcomes]) / len(outcomes)
    worth = min(games, rate * (1 - rate) / spread) if spread else games
    centre = rate + Z**2 / (2 * worth)
    margin = Z * math.sqrt(rate * (1 - rate) / worth + Z**2 / (4 * worth**2))
    scale = 1 + Z**2 / worth
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
