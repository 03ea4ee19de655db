"""An actor and its critic in training: the learning schedule, the optimiser and checkpoints."""

from dataclasses import asdict
from pathlib import Path
from typing import Any
from zlib import crc32

import jax
import numpy as np

from tools import CommandError
from tools.training import learning
from tools.training.plan import Plan
from tools.training.weights import Array

BATCH = 1024
_FIRST_RATE, _LAST_RATE = 3.5e-3, 2e-5
_FIRST_ENTROPY_BONUS, _LAST_ENTROPY_BONUS = 1.6e-2, 1e-3
_IMITATION_RATE = 8e-3
_WARM_UP_ROUNDS = 10
# A run that goes on from trained weights has a new critic, and skips the start of the schedule.
_CRITIC_HEAD_START = 60
_SKIPPED = 0.5


class Learner:
    def __init__(self, plan: Plan, rng: np.random.Generator) -> None:
        self.plan, model = plan, plan.model
        self.round = 0
        self.actor = model.from_bytes(plan.start) if plan.start else model.random_layers(rng)
        self.critic = model.random_layers(rng, is_critic=True)
        self._moments = [learning.new_moments(net) for net in (self.actor, self.critic)]
        self.kept: dict[str, Array] = {}  # whatever else a checkpoint should hold

    def learn(self, log: Array, batches: Array) -> None:
        """Do one round of PPO. Each batch lists indexes into the log of decisions."""
        skipped = _SKIPPED if self.plan.start else 0
        done = skipped + (1 - skipped) * self.round / self.plan.rounds
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done
        entropy_bonus = _FIRST_ENTROPY_BONUS * (_LAST_ENTROPY_BONUS / _FIRST_ENTROPY_BONUS) ** done
        warm_up = _CRITIC_HEAD_START if self.plan.start else _WARM_UP_ROUNDS
        actor_rate = rate * min(1, (self.round + 1) / warm_up) ** 2
        for batch in map(np.sort, batches):
            decisions = log.take(batch)
            self.actor, self._moments[0] = learning.improve_actor(
                self.plan.model.levels,
                self.actor,
                self._moments[0],
                learning.fields(decisions),
                actor_rate,
                entropy_bonus,
            )
            self.train_critic(decisions, rate / 2)
        self.round += 1

    def imitate(self, log: Array, batches: Array) -> None:
        """Do one round of learning to copy `normal`'s choices."""
        for batch in map(np.sort, batches):
            decisions = log.take(batch)
            self.actor, self._moments[0] = learning.imitate(
                self.plan.model.levels,
                self.actor,
                self._moments[0],
                learning.fields(decisions),
                _IMITATION_RATE,
            )
            self.train_critic(decisions, _FIRST_RATE)
        self.round += 1

    def train_critic(self, decisions: Array, rate: float) -> None:
        """Take one step on every other decision, since neighbouring ones share an outcome."""
        self.critic, self._moments[1] = learning.improve_critic(
            self.plan.model.levels,
            self.critic,
            self._moments[1],
            learning.fields(decisions[::2]),
            rate,
        )

    def save(self, path: Path) -> None:
        """Write a checkpoint, replacing the old one only when the new one is complete."""
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez(
                file, allow_pickle=False, round=self.round, **self._arguments(), **self._arrays()
            )
        unfinished.replace(path)

    def resume(self, path: Path, of_any_plan: bool = False) -> None:
        """Load a checkpoint. Unless `of_any_plan`, it must come from a run with this plan."""
        with np.load(path) as saved:
            if not of_any_plan and any(
                saved.get(name) != x for name, x in self._arguments().items()
            ):
                raise CommandError(f"{path} is from a run with other arguments: name another file")
            arrays = self._arrays()
            if any(name not in saved or saved[name].shape != x.shape for name, x in arrays.items()):
                raise CommandError(f"{path} is from another trainer or network: name another file")
            self.round = int(saved["round"])
            state = jax.tree.unflatten(
                jax.tree.structure(self._state()), [saved[n] for n in arrays]
            )
        self.actor, self.critic, self._moments, self.kept = state

    def _state(self) -> list[Any]:
        return [self.actor, self.critic, self._moments, self.kept]

    def _arrays(self) -> dict[str, Array]:
        return {f"array{n}": leaf for n, leaf in enumerate(jax.tree.leaves(self._state()))}

    def _arguments(self) -> dict[str, Any]:
        return asdict(self.plan) | {"model": str(self.plan.model), "start": crc32(self.plan.start)}


def in_batches(places: Array, rng: np.random.Generator) -> Array:
    """Shuffle the indexes into full batches, dropping the rest: JAX recompiles for each size."""
    return rng.permutation(places)[: len(places) - len(places) % BATCH].reshape(-1, BATCH)
