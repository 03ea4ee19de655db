"""The training command. One run uses one core; start several side by side."""

import argparse
import shutil
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tools import CommandError
from tools.files import write_atomically
from tools.training.compiled.schedule import POOLS, TABLES
from tools.training.plan import MODELS, Plan

if TYPE_CHECKING:
    from tools.training.compiled.run import CompiledRun
    from tools.training.on_engine.run import EngineRun

_ROUNDS_A_REPORT = 50


def _start(plan: Plan, python: str) -> "CompiledRun | EngineRun":
    missing = [name for name in ("jax", "numba", "optax") if not find_spec(name)]
    if missing:
        raise CommandError(f'training needs {", ".join(missing)}: pip install ".[train]"')
    from tools.training.compiled.run import CompiledRun
    from tools.training.on_engine.run import EngineRun

    return CompiledRun(plan) if plan.model.name in TABLES else EngineRun(plan, python)


def train_coach(plan: Plan, checkpoint: Path, out: Path, python: str = sys.executable) -> None:
    """Fit a coach to samples of its expert's play, and write its weights to `out`."""
    if plan.rounds < 2:
        raise CommandError("the coach needs 2 rounds or more: some evidence is held out")
    with closing(_start(plan, python)) as run:
        if plan.model.name not in TABLES:
            if not checkpoint.exists():
                raise CommandError(
                    f"this coach needs its expert's critic, and there is no {checkpoint}"
                )
            run.learner.resume(checkpoint, of_any_plan=True)
        batches = run.coach_samples()
    from tools.training.fit_coach import fit

    weights, explained = fit(plan, batches)
    write_atomically(out, weights)
    print(f"explains {explained:.1%} of the variance in the held-out evidence")


def train(plan: Plan, checkpoint: Path, out: Path, python: str = sys.executable) -> None:
    """Train an expert, resuming from the checkpoint if there is one, and write it to `out`."""
    with closing(_start(plan, python)) as run:
        learner = run.learner
        if checkpoint.exists():
            learner.resume(checkpoint)
        while learner.round < plan.rounds:
            run.play_round()
            if learner.round % _ROUNDS_A_REPORT == 0 or learner.round == plan.rounds:
                learner.save(checkpoint)
                print(f"round {learner.round}: {run.report()}", flush=True)
    write_atomically(out, plan.model.as_bytes(learner.actor))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("model", choices=MODELS, help="the first two are Canasta's")
    parser.add_argument("--rounds", type=int, required=True, help="each takes some seconds")
    parser.add_argument("--coach", action="store_true", help="train the shipped model's coach")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pool", choices=POOLS, default="mixed", help="the opponents at Canasta")
    parser.add_argument("--start", type=Path, help="a weight file to go on from")
    parser.add_argument("--checkpoint", type=Path, help="resumed if it exists (.cache/MODEL.npz)")
    parser.add_argument("--out", type=Path, help="default: the shipped file")
    parser.add_argument(
        "--python",
        default=shutil.which("pypy3") or sys.executable,
        help="plays the other games' tables (default: pypy3, if there is one)",
    )
    given = parser.parse_args()
    try:
        model = MODELS[given.model]
        source = given.start or (model.path if given.coach else None)
        plan = Plan(
            model, given.rounds, given.seed, given.pool, source.read_bytes() if source else b""
        )
        checkpoint = given.checkpoint or Path(".cache", f"{given.model}.npz")
        out = given.out or (model.coach if given.coach else model).path
        (train_coach if given.coach else train)(plan, checkpoint, out, given.python)
    except (CommandError, OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
