"""A training run: its state, its rounds and its checkpoint."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from engine.games import GAMES
from engine.games.canasta.rules import Rules
from tools import CommandError
from tools.fast.state import Array, from_rules
from tools.training import schedule
from tools.training.export import LARGEST_WEIGHT
from tools.training.learning import actor_slope, adam_step, critic_slope
from tools.training.model import ACTOR, CRITIC, random_network
from tools.training.selfplay import NORMAL, new_log, play_games

_DECISIONS_A_ROUND = 65536
_BATCH = 1024
_ROUNDS_A_SNAPSHOT = 150
_FIRST_RATE, _LAST_RATE = 3.5e-3, 2e-5
_FIRST_CURIOSITY, _LAST_CURIOSITY = 1.6e-2, 1e-3  # the reward for keeping an open mind
_WARM_UP_ROUNDS = 10


@dataclass(frozen=True)
class Plan:
    model: str
    rounds: int
    seed: int
    pool: str


class Run:
    """Round N draws only on the seed and N, so a resumed run ends where an unbroken one would."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.round = 0
        rng = np.random.default_rng(plan.seed)
        self.actors = np.repeat(random_network(ACTOR, rng), 1 + schedule.SNAPSHOTS)
        self.critic = random_network(CRITIC, rng)
        self.actor_moments = np.zeros((2, ACTOR.itemsize // 4), np.float32)
        self.critic_moments = np.zeros((2, CRITIC.itemsize // 4), np.float32)
        self.entropy = 0.0
        self._catalogue = schedule.catalogue(plan.model, rng)
        self._log = new_log(_DECISIONS_A_ROUND)

    def play_round(self) -> None:
        rng = np.random.default_rng((self.plan.seed, self.round))
        games = _DECISIONS_A_ROUND // 30  # more than the log can hold
        tables = self._catalogue[rng.integers(len(self._catalogue), size=games)]
        lineups = schedule.lineups(self.plan.pool, games, rng)
        seed = int(rng.integers(2**31))
        used, _ = play_games(tables, lineups, self.actors, self.critic[0], self._log, seed)
        self._learn(np.array_split(rng.permutation(used), round(used / _BATCH)))
        self.round += 1
        if self.round % _ROUNDS_A_SNAPSHOT == 0:
            self.actors[rng.integers(1, len(self.actors))] = self.actors[0]

    def _learn(self, batches: list[Array]) -> None:
        done = self.round / self.plan.rounds
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done
        rate *= min(1, (self.round + 1) / _WARM_UP_ROUNDS)
        curiosity = _FIRST_CURIOSITY * (_LAST_CURIOSITY / _FIRST_CURIOSITY) ** done
        actor, critic = self.actors[:1], self.critic
        toward_actor, toward_critic = np.zeros_like(actor), np.zeros_like(critic)
        for batch in map(np.sort, batches):
            self.entropy = actor_slope(actor[0], toward_actor[0], self._log, batch, curiosity)
            # Neighbouring decisions share an outcome, so half of them teach the critic as much.
            critic_slope(critic[0], toward_critic[0], self._log, batch[::2].copy())
            adam_step(actor, toward_actor, self.actor_moments, rate)
            adam_step(critic, toward_critic, self.critic_moments, rate / 2)
            weights = actor.view(np.float32)
            np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)

    def win_rates(self, games: int) -> dict[str, float]:
        """Against `normal` at the model's main table, for each preset."""
        players = schedule.TABLES[self.plan.model][0][0]
        lineups = schedule.against(np.full(games, NORMAL))
        rates = {}
        for preset in dict(GAMES)[Rules.game]:
            tables = np.repeat(from_rules(Rules(preset, players)), games)
            _, wins = play_games(tables, lineups, self.actors, self.critic[0], new_log(1), 0)
            rates[preset] = wins / games
        return rates

    def _arrays(self) -> dict[str, Array]:
        names = ("actors", "critic", "actor_moments", "critic_moments")
        return {name: getattr(self, name).view(np.float32) for name in names}

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez(
                file, allow_pickle=False, round=self.round, **asdict(self.plan), **self._arrays()
            )
        unfinished.replace(path)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            if any(saved[name] != value for name, value in asdict(self.plan).items()):
                raise CommandError(f"{path} is from a run with other arguments: name another file")
            self.round = int(saved["round"])
            for name, array in self._arrays().items():
                array[...] = saved[name]
