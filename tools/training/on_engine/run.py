"""A training run on the engine's own code, for a game that has no compiled copy."""

from contextlib import ExitStack

import numpy as np

from engine.bots.coach import POINTS_A_UNIT
from engine.bots.grades import GAME_POINTS
from tools.training import learning
from tools.training.learner import BATCH, Learner, in_batches
from tools.training.on_engine.table_pool import POINTS_A_REWARD, TablePool, open_table_pool
from tools.training.on_engine.tables import BEAT_NORMAL, LOST_TO_NORMAL
from tools.training.plan import Plan
from tools.training.weights import Array

_IMITATION_ROUNDS = 5  # in which it copies `normal`: at random it would seldom even open
_PASSES = 2  # over each round's decisions, since playing costs more than learning
_GAME_POINTS = 1000  # what winning a game adds to its last hand
_RANDOM_SHARE = 0.15  # of the decisions when gathering a coach's samples
_CRITIC_RATE = 3e-4


class EngineRun:
    def __init__(self, plan: Plan, python: str) -> None:
        self.plan, self._python = plan, python
        self.learner = Learner(plan, np.random.default_rng(plan.seed))
        self._exits = ExitStack()
        self._pool: TablePool | None = None
        self._results = np.zeros(BEAT_NORMAL + 1, int)

    def play_round(self) -> None:
        learner = self.learner
        imitation_rounds = 0 if self.plan.start else max(0, _IMITATION_ROUNDS - learner.round)
        self._pool = self._pool or self._open(_GAME_POINTS, imitation_rounds)
        rng = np.random.default_rng((self.plan.seed, learner.round))
        log, places = self._pool.play_round(learner.actor, learner.critic, rng)
        self._results += np.bincount(log["news"], minlength=len(self._results))
        batches = np.concatenate([in_batches(places, rng) for _ in range(_PASSES)])
        (learner.imitate if imitation_rounds else learner.learn)(log, batches)

    def report(self) -> str:
        won, lost = self._results[[BEAT_NORMAL, LOST_TO_NORMAL]]
        self._results[:] = 0
        return f"while exploring, beat normal in {won} of {won + lost} games"

    def coach_samples(self) -> list[learning.Fields]:
        """Return batches that pair the expert's choice with a random one and the critic's cost."""
        learner, tables, samples = self.learner, self._open(GAME_POINTS, 0), []
        rng = np.random.default_rng(self.plan.seed)
        for _ in range(self.plan.rounds):
            log, places = tables.play_round(learner.actor, learner.critic, rng, _with_random_moves)
            for batch in in_batches(places, rng):
                learner.train_critic(log.take(batch), _CRITIC_RATE)
            known = log[places]
            is_random = known["chosen"] != known["best"]
            known["advantage"] -= known["advantage"][~is_random].mean()
            samples.append(known[is_random])
        every = np.concatenate(samples)
        return [_as_pairs(every[batch]) for batch in in_batches(np.arange(len(every)), rng)]

    def close(self) -> None:
        self._exits.close()

    def _open(self, game_points: int, imitation_rounds: int) -> TablePool:
        seed = self.plan.seed + self.learner.round
        return self._exits.enter_context(
            open_table_pool(self.plan.model, self._python, seed, game_points, imitation_rounds)
        )


def _with_random_moves(chances: Array, counts: Array) -> Array:
    places = np.arange(chances.shape[1])
    is_best, is_listed = places == chances.argmax(axis=1)[:, None], places < counts[:, None]
    odds: Array = (1 - _RANDOM_SHARE) * is_best + _RANDOM_SHARE * is_listed / counts[:, None]
    return odds


def _as_pairs(samples: Array) -> learning.Fields:
    pair = np.stack([samples["chosen"], samples["best"]], axis=1)
    leads = np.outer(samples["advantage"] * POINTS_A_REWARD / POINTS_A_UNIT, (1, 0))
    return learning.fields(samples) | {
        "options": samples["options"][np.arange(BATCH)[:, None], pair],
        "count": np.full(BATCH, 2),
        "leads": leads.astype(np.float32),
    }
