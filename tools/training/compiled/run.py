"""A training run at Canasta, on the compiled copy of its rules."""

import numpy as np

from engine.bots.coach import POINTS_A_UNIT
from engine.games import GAMES
from engine.games.canasta.rules import Rules
from tools.training import learning
from tools.training.compiled import schedule
from tools.training.compiled.network import ACTOR, CRITIC, as_record
from tools.training.compiled.playouts import gather
from tools.training.compiled.selfplay import NORMAL, new_log, play_games
from tools.training.compiled.state import Array, from_rules
from tools.training.learner import BATCH, Learner, in_batches
from tools.training.plan import Plan

_DECISIONS_A_ROUND = 65536
_ROUNDS_A_SNAPSHOT = 150
_REPORT_GAMES = 2000
POSITIONS_A_ROUND = BATCH  # when training a coach


class CompiledRun:
    """A training run. Round N depends only on the seed and N, so resuming changes nothing."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        rng = np.random.default_rng(plan.seed)
        self.learner = Learner(plan, rng)
        selves = np.repeat(as_record(self.learner.actor), 1 + schedule.SNAPSHOTS)
        self.learner.kept["selves"] = selves.view(np.float32)
        self._tables = schedule.random_tables(plan.model.name, rng)
        self.log = new_log(_DECISIONS_A_ROUND)

    def play_round(self) -> None:
        learner = self.learner
        rng = np.random.default_rng((self.plan.seed, learner.round))
        games = _DECISIONS_A_ROUND // 30  # more than the log can hold
        tables = self._tables[rng.integers(len(self._tables), size=games)]
        lineups = schedule.lineups(self.plan.pool, games, rng)
        used, _ = play_games(tables, lineups, *self._networks(), self.log, int(rng.integers(2**31)))
        learner.learn(self.log, in_batches(np.arange(used), rng))
        if learner.round % _ROUNDS_A_SNAPSHOT == 0:
            actors, _ = self._networks()
            actors[rng.integers(schedule.START_WEIGHTS + 1, len(actors))] = actors[0]

    def report(self) -> str:
        name, rival = (
            ("its start", schedule.START_WEIGHTS) if self.plan.start else ("normal", NORMAL)
        )
        rates = self.win_rates(_REPORT_GAMES, rival)
        return f"beats {name} " + ", ".join(
            f"{preset} {rate:.1%}" for preset, rate in rates.items()
        )

    def win_rates(self, games: int, rival: int = NORMAL) -> dict[str, float]:
        """Return the share of games won against `rival` at the model's main table, by preset."""
        players = schedule.TABLES[self.plan.model.name][0][0]
        lineups = schedule.against(np.full(games, rival))
        rates = {}
        for preset in dict(GAMES)[Rules.game]:
            tables = np.repeat(from_rules(Rules(preset, players)), games)
            rates[preset] = play_games(tables, lineups, *self._networks(), new_log(1), 0)[1] / games
        return rates

    def coach_samples(self) -> list[learning.Fields]:
        """Return a batch of positions for each round, with every option played out."""
        rng, batches = np.random.default_rng(self.plan.seed), []
        for _ in range(self.plan.rounds):
            log = new_log(POSITIONS_A_ROUND)
            leads = np.zeros(log["options"].shape[:2], np.float32)
            gather(self._tables, self._networks()[0], log, leads, int(rng.integers(2**31)))
            batches.append(learning.fields(log) | {"leads": leads / POINTS_A_UNIT})
        return batches

    def close(self) -> None:
        """Do nothing: this kind of run has no process to stop."""

    def _networks(self) -> tuple[Array, Array]:
        """Return the actors, which are the learner and its snapshots, and the critic."""
        actors = self.learner.kept["selves"].view(ACTOR)
        actors[:1] = as_record(self.learner.actor)
        return actors, as_record(self.learner.critic, CRITIC)[0]
