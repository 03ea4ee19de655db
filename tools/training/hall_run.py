"""A training run on the engine's own files, for a game that has no compiled copy."""

from contextlib import ExitStack

import numpy as np

from engine.bots.coach import POINTS_A_UNIT
from engine.bots.grades import GAME_POINTS
from tools.training import learning
from tools.training.hall import POINTS_A_REWARD, Hall, hall
from tools.training.learner import BATCH, Learner, in_batches
from tools.training.plan import Plan
from tools.training.tables import BEAT_NORMAL, LOST_TO_NORMAL
from tools.training.weights import Array

_ROUNDS_AS_PUPIL = 5  # in which it copies `normal`: at random it would seldom even open
_PASSES = 2  # over each round's decisions, since playing costs more than learning
_GAME_POINTS = 1000  # what winning a game adds to its last hand
_SLIPS = 0.15  # of the decisions in a coach's evidence
_CRITICS_RATE = 3e-4


class HallRun:
    def __init__(self, plan: Plan, python: str) -> None:
        self.plan, self._python = plan, python
        self.learner = Learner(plan, np.random.default_rng(plan.seed))
        self._exits = ExitStack()
        self._hall: Hall | None = None
        self._results = np.zeros(BEAT_NORMAL + 1, int)

    def play_round(self) -> None:
        learner = self.learner
        lessons = 0 if self.plan.start else max(0, _ROUNDS_AS_PUPIL - learner.round)
        self._hall = self._hall or self._open(_GAME_POINTS, lessons)
        rng = np.random.default_rng((self.plan.seed, learner.round))
        log, places = self._hall.play_round(learner.actor, learner.critic, rng)
        self._results += np.bincount(log["news"], minlength=len(self._results))
        batches = np.concatenate([in_batches(places, rng) for _ in range(_PASSES)])
        (learner.imitate if lessons else learner.learn)(log, batches)

    def report(self) -> str:
        won, lost = self._results[[BEAT_NORMAL, LOST_TO_NORMAL]]
        self._results[:] = 0
        return f"while exploring, beat normal in {won} of {won + lost} games"

    def evidence(self) -> list[learning.Fields]:
        """For the coach: the expert's choice beside a slip, and what the critic saw that cost."""
        learner, tables, slips = self.learner, self._open(GAME_POINTS, 0), []
        rng = np.random.default_rng(self.plan.seed)
        for _ in range(self.plan.rounds):
            log, places = tables.play_round(learner.actor, learner.critic, rng, _with_slips)
            for batch in in_batches(places, rng):
                learner.teach_critic(log.take(batch), _CRITICS_RATE)
            known = log[places]
            is_slip = known["chosen"] != known["best"]
            known["advantage"] -= known["advantage"][~is_slip].mean()
            slips.append(known[is_slip])
        every = np.concatenate(slips)
        return [_as_pairs(every[batch]) for batch in in_batches(np.arange(len(every)), rng)]

    def close(self) -> None:
        self._exits.close()

    def _open(self, game_points: int, lessons: int) -> Hall:
        seed = self.plan.seed + self.learner.round
        return self._exits.enter_context(
            hall(self.plan.model, self._python, seed, game_points, lessons)
        )


def _with_slips(chances: Array, counts: Array) -> Array:
    places = np.arange(chances.shape[1])
    is_best, is_listed = places == chances.argmax(axis=1)[:, None], places < counts[:, None]
    odds: Array = (1 - _SLIPS) * is_best + _SLIPS * is_listed / counts[:, None]
    return odds


def _as_pairs(slips: Array) -> learning.Fields:
    pair = np.stack([slips["chosen"], slips["best"]], axis=1)
    leads = np.outer(slips["advantage"] * POINTS_A_REWARD / POINTS_A_UNIT, (1, 0))
    return learning.fields(slips) | {
        "options": slips["options"][np.arange(BATCH)[:, None], pair],
        "count": np.full(BATCH, 2),
        "leads": leads.astype(np.float32),
    }
