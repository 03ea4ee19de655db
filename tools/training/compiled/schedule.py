"""Which tables and which opponents the learner meets at Canasta."""

import numpy as np

from engine.games.canasta.rules import Rules
from engine.option_checks import count_of, value_at
from tools.training.compiled.rules import OPTIONS
from tools.training.compiled.selfplay import EASY, LEARNER, NORMAL
from tools.training.compiled.state import MOST_SIDES, Array, from_rules

# For each set of weights: players, sides, and that table's share of the games.
TABLES = {
    "alone": ((2, 2, 0.88), (3, 3, 0.12)),
    "partners": ((4, 2, 0.8), (6, 2, 0.05), (6, 3, 0.15)),
}
START_WEIGHTS = 1  # the snapshot of the weights that the run started from
SNAPSHOTS = 5  # counting that one
# The shares of games against the learner, its snapshots, `normal`, `easy` and its start weights.
POOLS = {
    "mixed": (0.5, 0.2, 0.2, 0.1, 0),
    "self": (1, 0, 0, 0, 0),
    "normal": (0, 0, 1, 0, 0),
    "forebear": (0.3, 0.05, 0.15, 0.02, 0.48),
}
_HOUSE_RULE_SHARE = 0.15
_TABLE_COUNT = 2000


def random_tables(model: str, rng: np.random.Generator) -> Array:
    """Return empty states to start games from: mostly presets, some with random house rules."""
    tables = TABLES[model]
    states = []
    for _ in range(_TABLE_COUNT):
        players, sides, _ = tables[rng.choice(len(tables), p=[table[2] for table in tables])]
        rules = Rules("badge" if rng.random() < 0.5 else "classic", players, sides)
        if rng.random() < _HOUSE_RULE_SHARE:
            for name, allowed, _ in rules.options():
                if name in OPTIONS:
                    most = min(value_at(count_of(allowed) - 1, allowed), 8000)
                    number = rng.integers(value_at(0, allowed), most + 1)
                    rules.change_to_number(name, int(number))
        states.append(from_rules(rules))
    return np.concatenate(states).view(states[0].dtype)


def lineups(pool: str, games: int, rng: np.random.Generator) -> Array:
    """Return who plays each side of each game. The learner always has side 0."""
    kind = rng.choice(5, games, p=POOLS[pool])
    snapshot = rng.integers(START_WEIGHTS + 1, SNAPSHOTS + 1, games)
    fixed = np.array((LEARNER, 0, NORMAL, EASY, START_WEIGHTS))[kind]
    return against(np.where(kind == 1, snapshot, fixed))


def against(opponents: Array) -> Array:
    """Return the lineups in which the learner meets these opponents, one for each game."""
    sides = np.repeat(opponents[:, None], MOST_SIDES, axis=1)
    sides[:, 0] = LEARNER
    return sides
