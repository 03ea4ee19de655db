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
    """The result of one seed's games for the first bot. `rival_points` is the rivals' mean."""

    wins: int
    hands: int
    points: int
    rival_points: float


def play_seed(rules: BaseRules, bot: str, rival: str, seed: int) -> Outcome:
    """Play one seed once with `bot` on each side, and return the totals."""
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
    """Return Wilson's 95% interval for the win rate, widened if a seed's games go alike."""
    games = len(outcomes) * sides
    rate = sum(outcome.wins for outcome in outcomes) / games
    spread = statistics.pvariance([outcome.wins / sides for outcome in outcomes]) / len(outcomes)
    effective_games = min(games, rate * (1 - rate) / spread) if spread else games
    centre = rate + Z**2 / (2 * effective_games)
    margin = Z * math.sqrt(rate * (1 - rate) / effective_games + Z**2 / (4 * effective_games**2))
    scale = 1 + Z**2 / effective_games
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
