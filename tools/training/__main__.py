"""The training command. One run uses one core; start the two models side by side."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from tools import SOURCE, CommandError
from tools.files import write_atomically
from tools.training.export import as_bytes
from tools.training.schedule import POOLS, TABLES, Plan

_ROUNDS_A_REPORT = 200
_REPORT_GAMES = 1000


def train(plan: Plan, checkpoint: Path, out: Path) -> None:
    missing = [name for name in ("jax", "numba", "optax") if not find_spec(name)]
    if missing:
        raise CommandError(f'training needs {", ".join(missing)}: pip install ".[train]"')
    from tools.training.run import Run

    run = Run(plan)
    if checkpoint.exists():
        run.resume(checkpoint)
    while run.round < plan.rounds:
        run.play_round()
        if run.round % _ROUNDS_A_REPORT == 0 or run.round == plan.rounds:
            run.save(checkpoint)
            rates = ", ".join(f"{name} {x:.1%}" for name, x in run.win_rates(_REPORT_GAMES).items())
            print(f"round {run.round}: entropy {run.entropy:.2f}; beats normal {rates}", flush=True)
    write_atomically(out, as_bytes(run.actors[:1], plan.model))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("model", choices=TABLES, help="which set of weights to train")
    parser.add_argument("--rounds", type=int, required=True, help="each is 65,000 decisions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pool", choices=POOLS, default="mixed", help="the opponents")
    parser.add_argument("--checkpoint", type=Path, help="resumed if it exists (.cache/MODEL.npz)")
    parser.add_argument("--out", type=Path, help="default: engine/games/canasta/bots/MODEL.bin")
    given = parser.parse_args()
    try:
        train(
            Plan(given.model, given.rounds, given.seed, given.pool),
            given.checkpoint or Path(".cache", f"{given.model}.npz"),
            given.out or SOURCE / "engine/games/canasta/bots" / f"{given.model}.bin",
        )
    except CommandError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
