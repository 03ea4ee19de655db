"""Runs `tables.py` as a process, answers its decisions, and works out their advantages."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import jax
import numpy as np

from engine.cards import HOLDABLE
from tools import SOURCE, CommandError
from tools.bundler.compiling import folded
from tools.training import learning
from tools.training.learning import Fields
from tools.training.on_engine.tables import MOST_OPTIONS, MOST_SIDES, NO_NEWS
from tools.training.weights import CRITIC_LEVELS, Array, Levels, Model

TABLES, STEPS = 256, 256
POINTS_A_REWARD = 1200
_GAE_LAMBDA = 0.8  # how far an outcome is credited back, per decision
_EAGER_JIT = (
    "--jit",
    "threshold=200,function_threshold=300,trace_eagerness=100,decay=0,trace_limit=3000",
)


@contextmanager
def open_table_pool(
    model: Model, python: str, seed: int, game_points: int, imitation_rounds: int = 0
) -> Iterator["TablePool"]:
    """Start the process that plays the tables, and stop it afterwards.

    It runs a copy of the engine without annotations, which an older PyPy could not read. For the
    first `imitation_rounds`, each decision comes with `normal`'s choice.
    """
    paths = [*SOURCE.glob("engine/**/*.py"), SOURCE / "tools/training/on_engine/tables.py"]
    files = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in paths}
    with tempfile.TemporaryDirectory() as copy:
        for name, source in folded(files).items():
            Path(copy, name).parent.mkdir(parents=True, exist_ok=True)
            Path(copy, name).write_bytes(source)
        command = [python, *(_EAGER_JIT if "pypy" in python else ()), "-E", "-S"]
        command += "-m", "tools.training.on_engine.tables", model.game
        command += map(str, (TABLES, seed, game_points, imitation_rounds * STEPS))
        with subprocess.Popen(
            command, cwd=copy, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as run:
            try:
                yield TablePool(model, run)
            finally:
                run.kill()


class TablePool:
    """The trainer's connection to the process that plays the tables."""

    def __init__(self, model: Model, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._asked, self._answers = process.stdout, process.stdin
        cards, table = model.levels
        self._sent = np.dtype(
            [
                ("cards", "u1", (len(HOLDABLE), len(cards + CRITIC_LEVELS))),
                ("table", "u1", len(table)),
                ("options", "u1", (MOST_OPTIONS, 2)),
                *((name, "u1") for name in ("count", "side", "taught", "news")),
                ("lead", "<i4"),
                ("ending", "<i4", MOST_SIDES),
            ]
        )
        learnt = [
            ("best", "<i4"),
            ("chosen", "<i4"),
            *((name, "<f4") for name in ("chance", "value", "advantage")),
        ]
        self._log = np.zeros((STEPS, TABLES), self._sent.descr + learnt)
        self._evaluate = jax.jit(partial(_evaluate, model.levels))

    def play_round(
        self,
        actor: Fields,
        critic: Fields,
        rng: np.random.Generator,
        shape: Callable[[Array, Array], Array] | None = None,
    ) -> tuple[Array, Array]:
        """Play a round. Return the log, and the indexes of the decisions that have an advantage.

        `shape` may change the options' probabilities before one is drawn.
        """
        for step in self._log:
            data = self._asked.read(TABLES * self._sent.itemsize)
            if len(data) < TABLES * self._sent.itemsize:
                raise CommandError("the process that plays the tables has stopped")
            sent = np.frombuffer(data, np.uint8).reshape(TABLES, -1)
            step.view(np.uint8).reshape(TABLES, -1)[:, : self._sent.itemsize] = sent
            seen = {name: step[name] for name in ("cards", "table", "options", "count")}
            chances, step["value"] = map(np.asarray, self._evaluate(actor, critic, seen))
            step["best"] = chances.argmax(axis=1)
            chances = shape(chances, step["count"]) if shape else chances
            passed = (chances.cumsum(axis=1) < rng.random((TABLES, 1))).sum(axis=1)
            step["chosen"] = np.minimum(passed, step["count"] - 1)
            step["chance"] = chances[np.arange(TABLES), step["chosen"]]
            self._answers.write(step["chosen"].astype(np.uint8).tobytes())
            self._answers.flush()
        return self._log.reshape(-1), np.flatnonzero(fill_advantages(self._log))


def _evaluate(
    levels: Levels, actor: Fields, critic: Fields, seen: Fields
) -> tuple[learning.Tensor, ...]:
    def of_part(part: Fields) -> tuple[learning.Tensor, ...]:
        logs = learning.log_chances(learning.every_use(levels, actor, part), part)
        return jax.numpy.exp(logs), learning.values(levels, critic, part)

    chances, values = jax.lax.map(of_part, learning.in_parts(seen))
    return chances.reshape(TABLES, -1), values.reshape(TABLES)


def fill_advantages(log: Array) -> Array:
    """Fill in the advantages of a log by step and table, and return which decisions have one.

    The critic predicts only how the lead will change, so points already scored add no noise.
    """
    tables = np.arange(log.shape[1])
    next_value, advantage = np.zeros((2, len(tables), MOST_SIDES), np.float32)
    is_known, has_one = np.zeros(next_value.shape, bool), np.zeros(log.shape, bool)
    for place in reversed(range(len(log))):
        step = log[place]
        at = tables, step["side"]
        own = step["lead"] / POINTS_A_REWARD + step["value"]
        has_one[place] = is_known[at]
        step["advantage"] = is_known[at] * (next_value[at] - own + _GAE_LAMBDA * advantage[at])
        next_value[at], advantage[at], is_known[at] = own, step["advantage"], True
        ended = step["news"] != NO_NEWS
        next_value[ended] = step["ending"][ended] / POINTS_A_REWARD
        advantage[ended], is_known[ended] = 0, True
    return has_one
