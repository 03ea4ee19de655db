"""Which tables and which opponents the learner meets at Canasta."""

import numpy as np

from engine.games.canasta.rules import Rules
from tools.fast.state import MOST_SIDES, Array, from_rules
from tools.training.selfplay import EASY, LEARNER, NORMAL

# For each set of weights: players, sides, and that table's share of the games.
TABLES = {
    "alone": ((2, 2, 0.88), (3, 3, 0.12)),
    "partners": ((4, 2, 0.8), (6, 2, 0.05), (6, 3, 0.15)),
}
FOREBEAR = 1  # the learner as the run found it
SNAPSHOTS = 5  # that, and later selves
# The shares of games against the learner itself, its snapshots, `normal`, `easy` and its forebear.
POOLS = {
    "mixed": (0.5, 0.2, 0.2, 0.1, 0),
    "self": (1, 0, 0, 0, 0),
    "normal": (0, 0, 1, 0, 0),
    "forebear": (0.3, 0.05, 0.15, 0.02, 0.48),
}
_HOUSE_RULE_SHARE = 0.15
_CATALOGUE = 2000


def catalogue(model: str, rng: np.random.Generator) -> Array:
    """Empty states to draw games from: mostly the presets, some with random house rules."""
    tables = TABLES[model]
    states = []
    for _ in range(_CATALOGUE):
        players, sides, _ = tables[rng.choice(len(tables), p=[table[2] for table in tables])]
        rules = Rules("badge" if rng.random() < 0.5 else "classic", players, sides)
        if rng.random() < _HOUSE_RULE_SHARE:
            for name, allowed, _ in rules.options:
                rules.change_to_number(
                    name, int(rng.integers(allowed[0], min(allowed[-1], 8000) + 1))
                )
        states.append(from_rules(rules))
    return np.concatenate(states).view(states[0].dtype)


def lineups(pool: str, games: int, rng: np.random.Generator) -> Array:
    """For each game, who plays each side. The learner always has side 0."""
    kind = rng.choice(5, games, p=POOLS[pool])
    snapshot = rng.integers(FOREBEAR + 1, SNAPSHOTS + 1, games)
    fixed = np.array((LEARNER, 0, NORMAL, EASY, FOREBEAR))[kind]
    return against(np.where(kind == 1, snapshot, fixed))


def against(opponents: Array) -> Array:
    sides = np.repeat(opponents[:, None], MOST_SIDES, axis=1)
    sides[:, 0] = LEARNER
    return sides
