"""A training run: its state, its rounds and its checkpoint."""

from dataclasses import asdict
from pathlib import Path
from typing import Any
from zlib import crc32

import jax
import numpy as np

from engine.games import GAMES
from engine.games.canasta.rules import Rules
from tools import CommandError
from tools.fast.state import Array, from_rules
from tools.training import learning, schedule
from tools.training.export import from_bytes
from tools.training.model import ACTOR, CRITIC, LAYERS, random_network
from tools.training.schedule import Plan
from tools.training.selfplay import NORMAL, new_log, play_games

_DECISIONS_A_ROUND = 65536
_BATCH = 1024
_ROUNDS_A_SNAPSHOT = 150
_FIRST_RATE, _LAST_RATE = 3.5e-3, 2e-5
_FIRST_CURIOSITY, _LAST_CURIOSITY = 1.6e-2, 1e-3  # the reward for keeping an open mind
_WARM_UP_ROUNDS = 10
# A run that goes on from trained weights has a new critic, and skips the start of the schedule.
_CRITICS_HEAD_START = 60
_SKIPPED = 0.5


class Run:
    """Round N draws only on the seed and N, so a resumed run ends where an unbroken one would."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.round = 0
        rng = np.random.default_rng(plan.seed)
        first = from_bytes(plan.start, plan.model) if plan.start else random_network(ACTOR, rng)
        self.actors = np.repeat(first, 1 + schedule.SNAPSHOTS)
        self.critic = random_network(CRITIC, rng)
        networks = (self.actors, self.critic)
        self._moments = [learning.new_moments(learning.layers(net)) for net in networks]
        self._catalogue = schedule.catalogue(plan.model, rng)
        self._log = new_log(_DECISIONS_A_ROUND)

    def play_round(self) -> None:
        rng = np.random.default_rng((self.plan.seed, self.round))
        games = _DECISIONS_A_ROUND // 30  # more than the log can hold
        tables = self._catalogue[rng.integers(len(self._catalogue), size=games)]
        lineups = schedule.lineups(self.plan.pool, games, rng)
        seed = int(rng.integers(2**31))
        used, _ = play_games(tables, lineups, self.actors, self.critic[0], self._log, seed)
        # Whole batches only: JAX would compile again for every other size.
        self._learn(rng.permutation(used)[: used - used % _BATCH].reshape(-1, _BATCH))
        self.round += 1
        if self.round % _ROUNDS_A_SNAPSHOT == 0:
            self.actors[rng.integers(schedule.FOREBEAR + 1, len(self.actors))] = self.actors[0]

    def _learn(self, batches: Array) -> None:
        skipped = _SKIPPED if self.plan.start else 0
        done = skipped + (1 - skipped) * self.round / self.plan.rounds
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done
        curiosity = _FIRST_CURIOSITY * (_LAST_CURIOSITY / _FIRST_CURIOSITY) ** done
        warm_up = _CRITICS_HEAD_START if self.plan.start else _WARM_UP_ROUNDS
        actor_rate = rate * min(1, (self.round + 1) / warm_up) ** 2
        actor, critic = learning.layers(self.actors), learning.layers(self.critic)
        actor_moments, critic_moments = self._moments
        for batch in map(np.sort, batches):
            decisions = self._log.take(batch)
            actor, actor_moments = learning.improve_actor(
                actor, actor_moments, learning.fields(decisions), actor_rate, curiosity
            )
            # Neighbouring decisions share an outcome, so half of them teach the critic as much.
            critic, critic_moments = learning.improve_critic(
                critic, critic_moments, learning.fields(decisions[::2]), rate / 2
            )
        for name in LAYERS:
            self.actors[name][0], self.critic[name][0] = actor[name], critic[name]
        self._moments = [actor_moments, critic_moments]

    def win_rates(self, games: int, rival: int = NORMAL) -> dict[str, float]:
        """At the model's main table, for each preset."""
        players = schedule.TABLES[self.plan.model][0][0]
        lineups = schedule.against(np.full(games, rival))
        rates = {}
        for preset in dict(GAMES)[Rules.game]:
            tables = np.repeat(from_rules(Rules(preset, players)), games)
            _, wins = play_games(tables, lineups, self.actors, self.critic[0], new_log(1), 0)
            rates[preset] = wins / games
        return rates

    def _arguments(self) -> dict[str, Any]:
        return asdict(self.plan) | {"start": crc32(self.plan.start)}

    def _arrays(self) -> dict[str, Array]:
        moments = {f"moment{n}": leaf for n, leaf in enumerate(jax.tree.leaves(self._moments))}
        networks = {"actors": self.actors.view(np.float32), "critic": self.critic.view(np.float32)}
        return networks | moments

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez(
                file, allow_pickle=False, round=self.round, **self._arguments(), **self._arrays()
            )
        unfinished.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if any(saved.get(name) != value for name, value in self._arguments().items()):
                raise CommandError(f"{path} is from a run with other arguments: name another file")
            arrays = self._arrays()
            if any(name not in saved or saved[name].shape != x.shape for name, x in arrays.items()):
                raise CommandError(f"{path} is from another trainer or network: name another file")
            self.round = int(saved["round"])
            actors, critic, *moments = (saved[name] for name in arrays)
        self.actors, self.critic = actors.view(ACTOR), critic.view(CRITIC)
        self._moments = jax.tree.unflatten(jax.tree.structure(self._moments), moments)
