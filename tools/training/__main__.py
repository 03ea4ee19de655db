"""The training command. One run uses one core; start the two models side by side."""

import argparse
from importlib.util import find_spec
from pathlib import Path

from tools import SOURCE, CommandError
from tools.files import write_atomically
from tools.training.export import as_bytes
from tools.training.schedule import FOREBEAR, POOLS, TABLES, Plan
from tools.training.selfplay import NORMAL

_BOTS = SOURCE / "engine/games/canasta/bots"
_ROUNDS_A_REPORT = 100
_REPORT_GAMES = 2000


def _check_libraries() -> None:
    missing = [name for name in ("jax", "numba", "optax") if not find_spec(name)]
    if missing:
        raise CommandError(f'training needs {", ".join(missing)}: pip install ".[train]"')


def train_coach(plan: Plan, out: Path) -> None:
    _check_libraries()
    if plan.rounds < 2:
        raise CommandError("the coach needs 2 rounds or more: one is held out")
    from tools.training.coaching import evidence, fit

    weights, explained = fit(plan, evidence(plan))
    write_atomically(out, weights)
    print(f"explains {explained:.1%} of the variance between held-out play-outs")


def train(plan: Plan, checkpoint: Path, out: Path) -> None:
    _check_libraries()
    from tools.training.run import Run

    run = Run(plan)
    if checkpoint.exists():
        run.resume(checkpoint)
    while run.round < plan.rounds:
        run.play_round()
        if run.round % _ROUNDS_A_REPORT == 0 or run.round == plan.rounds:
            run.save(checkpoint)
            name, rival = ("its start", FOREBEAR) if plan.start else ("normal", NORMAL)
            rates = run.win_rates(_REPORT_GAMES, rival)
            shown = ", ".join(f"{preset} {rate:.1%}" for preset, rate in rates.items())
            print(f"round {run.round}: beats {name} {shown}", flush=True)
    write_atomically(out, as_bytes(run.actors[:1], plan.model))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("model", choices=TABLES, help="which set of weights to train")
    parser.add_argument("--rounds", type=int, required=True, help="each takes a second or two")
    parser.add_argument("--coach", action="store_true", help="train MODEL-coach.bin for MODEL.bin")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pool", choices=POOLS, default="mixed", help="the opponents")
    parser.add_argument("--start", type=Path, help="a weight file to go on from")
    parser.add_argument("--checkpoint", type=Path, help="resumed if it exists (.cache/MODEL.npz)")
    parser.add_argument("--out", type=Path, help="default: engine/games/canasta/bots/MODEL.bin")
    given = parser.parse_args()
    try:
        shipped = _BOTS / f"{given.model}.bin"
        source = given.start or (shipped if given.coach else None)
        start = source.read_bytes() if source else b""
        plan = Plan(given.model, given.rounds, given.seed, given.pool, start)
        if given.coach:
            train_coach(plan, given.out or _BOTS / f"{given.model}-coach.bin")
        else:
            checkpoint = given.checkpoint or Path(".cache", f"{given.model}.npz")
            train(plan, checkpoint, given.out or shipped)
    except (CommandError, OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
