"""The trainer, and the weight files that it writes for the expert."""

import ast
import re
import struct
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from zlib import crc32

import numpy as np
import pytest

from engine.bots import network
from engine.bots.header import header
from engine.game import Game
from engine.games.canasta.bots import expert
from engine.games.canasta.rules import Rules
from engine.loader import load
from engine.moves import DRAW, Move
from tools import SOURCE, CommandError
from tools.training import __main__ as command
from tools.training.on_engine import tables
from tools.training.plan import MODELS, Plan
from tools.training.weights import LARGEST_WEIGHT

CAN_TRAIN = all(map(find_spec, ("jax", "numba", "optax")))
if CAN_TRAIN:
    import jax

    from tools.training import fit_coach, learner, learning
    from tools.training.compiled.run import CompiledRun
    from tools.training.on_engine import run as engine_run
    from tools.training.on_engine import table_pool

    # Compiled apart, because the compiled step holds the weight that it was first called with.
    WITHOUT_PAIR_LOSS = jax.jit(
        lambda *arguments: learning._improve_actor(*arguments), static_argnums=0
    )

trains = pytest.mark.skipif(
    not CAN_TRAIN, reason="NOT CHECKED: training. It needs jax, numba and optax."
)

SHIPPED = Path(expert.__file__).parent
ALONE, PARTNERS = MODELS["alone"], MODELS["partners"]
EVERY_MODEL = [each for model in MODELS.values() for each in (model, model.coach)]


@pytest.fixture
def play_with(tmp_path, monkeypatch):
    """Asks the expert for a move at a table for two, with these bytes as its weights."""
    monkeypatch.setattr(expert.EXPERT, "folder", f"{tmp_path}/")
    deal = Game(Rules("classic", 2), 1, bytes(2)).deal
    deal.play(Move(DRAW))

    def play(weights):
        monkeypatch.setattr("engine.bots.expert.checked", [])
        (tmp_path / "alone.bin").write_bytes(weights)
        return deal.refusal(expert.choose(deal.view()))

    return play


@pytest.mark.parametrize("model", EVERY_MODEL, ids=lambda model: f"{model.game}-{model.name}")
def test_a_weight_file_says_what_it_fits(model):
    weights, (cards, table, uses, steps) = model.path.read_bytes(), model.expert.layout()
    names = model.game.encode()[:10].ljust(10, b"\0") + model.name.encode().ljust(18, b"\0")
    assert weights[:32] == b"WGTS" + names
    checksum = crc32(repr((cards, table, *steps)).encode())
    assert struct.unpack("<4BI", weights[32:40]) == (48, uses, 6, 2, checksum)
    assert uses == 10 or model.game != "canasta"
    assert model.as_bytes(model.from_bytes(weights)) == weights


def test_every_weight_file_is_a_models():
    assert sorted(SOURCE.glob("engine/**/*.bin")) == sorted(model.path for model in EVERY_MODEL)


def test_the_expert_refuses_a_header_that_differs_in_any_byte(play_with):
    weights = (SHIPPED / "alone.bin").read_bytes()
    assert play_with(weights) is None
    for at in range(network.ROW_BYTES):
        with pytest.raises(ValueError, match=r"alone\.bin does not fit"):
            play_with(weights[:at] + bytes([weights[at] ^ 1]) + weights[at + 1 :])


def test_the_expert_refuses_other_files(play_with):
    weights = (SHIPPED / "alone.bin").read_bytes()
    for other in (b"", weights[network.ROW_BYTES :], (SHIPPED / "partners.bin").read_bytes()):
        with pytest.raises(ValueError, match="does not fit"):
            play_with(other)
    for other in (weights[:-1], weights + b"\0"):
        with pytest.raises(ValueError, match="wrong length"):
            play_with(other)


@pytest.mark.parametrize(
    ("game", "modules"),
    [
        ("canasta", ["games.canasta.bots.features", "games.canasta.bots.table_features"]),
        ("hand_and_foot", ["bots.features", "games.hand_and_foot.bots.expert"]),
        ("modern", ["bots.features", "games.modern.bots.expert"]),
    ],
)
def test_a_change_to_any_table_of_the_features_changes_the_layout(game, modules):
    """Each table in turn gains a number where it is written, and the modules run again."""
    names = ["engine." + name for name in dict.fromkeys([*modules, f"games.{game}.bots.expert"])]
    trees = {name: ast.parse(Path(load(name).__file__).read_text("utf-8")) for name in names}

    def first_row():
        with pytest.MonkeyPatch.context() as patch:
            for name, tree in trees.items():
                module = ModuleType(name)
                module.__file__ = load(name).__file__
                exec(compile(ast.fix_missing_locations(tree), name, "exec"), vars(module))
                patch.setitem(sys.modules, name, module)
                patch.setattr(name, module)
            return header(game, "any", module.EXPERT.layout())

    written = [
        node
        for name in modules
        for statement in trees["engine." + name].body
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign)
        for node in ast.walk(statement.value)
        if isinstance(node, ast.Tuple) and isinstance(node.elts[0], ast.Constant | ast.UnaryOp)
        if isinstance(getattr(node.elts[0], "value", 0), int)
    ]
    layouts = {first_row()}
    for table in written:
        table.elts.append(ast.Constant(1))
        layouts.add(first_row())
    assert len(layouts) == len(written) + 1 > 10


def test_the_expert_plays_with_exported_weights(play_with):
    actor = ALONE.random_layers(np.random.default_rng(0))
    assert play_with(ALONE.as_bytes(actor)) is None


def test_the_command_names_a_missing_library(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "optax", None)
    with pytest.raises(CommandError, match=r"needs .*optax: pip install"):
        command.train(Plan(ALONE, 1, 1, "mixed"), tmp_path / "run.npz", tmp_path / "out.bin")


@pytest.fixture(scope="module")
def played():
    """An actor with opinions, its critic, and a batch of what they chose and expected."""
    run = CompiledRun(Plan(ALONE, 1, 1, "mixed"))
    run.learner.actor["use"] *= 50
    run.learner.critic["use"] *= 50
    run.learner.learn = lambda log, batches: None
    run.play_round()
    return run.learner.actor, run.learner.critic, run.log[:1024]


def chosen_chances(actor, log):
    logs = learning.log_chances(
        learning.every_use(ALONE.levels, actor, learning.fields(log)), learning.fields(log)
    )
    return np.exp(logs)[np.arange(len(log)), log["chosen"]]


@trains
def test_the_networks_that_learn_are_the_ones_that_played(played):
    actor, critic, log = played
    assert chosen_chances(actor, log) == pytest.approx(log["chance"], rel=1e-3)
    values = np.array(learning.values(ALONE.levels, critic, learning.fields(log)))
    assert values == pytest.approx(log["value"], abs=1e-3)
    assert np.ptp(log["chance"]) > 0.5 and np.ptp(log["value"]) > 0.5


def step(actor, log, rate=1e-3, **changes):
    batch = learning.fields(log)
    batch |= {name: (batch[name] * 0 + value).astype(np.float32) for name, value in changes.items()}
    return learning.improve_actor(
        ALONE.levels, actor, learning.new_moments(actor), batch, rate, 0.0
    )[0]


@trains
@pytest.mark.parametrize(
    ("advantage", "ratio", "direction"),
    [(1, 1, 1), (1, 0.5, 1), (1, 1.3, 0), (-1, 1, -1), (-1, 2, -1), (-1, 0.7, 0), (-1, 4, 0)],
)
def test_a_step_follows_the_advantage_as_far_as_it_is_trusted(
    played, monkeypatch, advantage, ratio, direction
):
    actor, _, log = played
    monkeypatch.setattr(learning, "_PAIR_LOSS_WEIGHT", 0)
    monkeypatch.setattr(learning, "improve_actor", WITHOUT_PAIR_LOSS)
    moved = step(actor, log, advantage=advantage, chance=log["chance"] / ratio)
    gain = np.log(chosen_chances(moved, log) / chosen_chances(actor, log)).sum()
    assert np.sign(gain) == direction


@trains
def test_no_step_takes_a_weight_past_what_a_byte_holds(played):
    actor, _, log = played
    moved = step(actor, log, rate=10.0)
    assert max(np.abs(layer).max() for layer in moved.values()) == LARGEST_WEIGHT


def learnt_by(run):
    parts = run.learner.actor, run.learner.critic, run.learner.kept
    return [b"".join(np.asarray(part[name]).tobytes() for name in sorted(part)) for part in parts]


@trains
def test_a_resumed_training_run_ends_where_an_unbroken_one_does(tmp_path):
    plan, checkpoint = Plan(PARTNERS, 2, 1, "mixed"), tmp_path / "run.npz"
    unbroken = CompiledRun(plan)
    unbroken.play_round()
    unbroken.learner.save(checkpoint)
    halfway = learnt_by(unbroken)
    unbroken.play_round()
    resumed = CompiledRun(plan)
    resumed.learner.resume(checkpoint)
    resumed.play_round()
    assert learnt_by(resumed) == learnt_by(unbroken)
    assert learnt_by(unbroken)[0] != halfway[0]
    with pytest.raises(CommandError, match="other arguments"):
        CompiledRun(Plan(PARTNERS, 2, 2, "mixed")).learner.resume(checkpoint)
    with np.load(checkpoint) as saved:
        arrays = dict(saved)
    np.savez(checkpoint, **arrays | {"array5": arrays["array5"][1:]})
    with pytest.raises(CommandError, match="another trainer or network"):
        CompiledRun(plan).learner.resume(checkpoint)


@trains
def test_a_short_run_writes_weights_that_have_learnt(tmp_path, capsys, play_with):
    plan = Plan(ALONE, 20, 1, "mixed")
    assert CompiledRun(plan).win_rates(200)["classic"] < 0.1
    command.train(plan, tmp_path / "run.npz", tmp_path / "out.bin")
    report = capsys.readouterr().out
    assert float(report.split("classic ")[1].rstrip("%\n")) > 25, report
    assert play_with((tmp_path / "out.bin").read_bytes()) is None


@trains
def test_the_coach_learns_points_from_play_outs(monkeypatch):
    monkeypatch.setattr("tools.training.compiled.run.POSITIONS_A_ROUND", 512)
    monkeypatch.setitem(fit_coach._SCHEDULES, True, (5, 1e-3))
    plan = Plan(PARTNERS, 3, 1, "mixed", PARTNERS.path.read_bytes())
    batches = CompiledRun(plan).coach_samples()
    assert min(batch["count"].min() for batch in batches) >= 2
    weights, explained = fit_coach.fit(plan, batches)
    assert weights.startswith(header("canasta", "partners-coach", PARTNERS.expert.layout()))
    assert 0 < explained < 0.5


@trains
def test_a_decision_is_credited_with_what_followed_for_its_side_in_its_hand():
    kinds = [("side", "u1"), ("news", "u1"), ("lead", "i4"), ("ending", "i4", tables.MOST_SIDES)]
    log = np.zeros((5, 2), [*kinds, ("value", "f4"), ("advantage", "f4")])
    reward, first = table_pool.POINTS_A_REWARD, log[:, 0]
    first["side"] = 0, 1, 0, 0, 1
    first["lead"] = 0, 0, reward, 0, 0
    first["value"] = 0.5, 0.25, 0.5, 9, 9
    first["news"][3], first["ending"][3] = tables.HAND_ENDED, (2 * reward, -2 * reward, 0)
    log["value"][:, 1] = 0, 0, 0, 0, 1  # at the other table, one side and no ending
    has_one = table_pool.fill_advantages(log)
    assert has_one.T.tolist() == [[True] * 3 + [False] * 2, [True] * 4 + [False]]
    assert first["advantage"] == pytest.approx([1 + 0.8 * 0.5, -2.25, 0.5, 0, 0])
    assert log["advantage"][:, 1] == pytest.approx([0.8**3, 0.8**2, 0.8, 1, 0])


@pytest.fixture
def small_pool(monkeypatch):
    monkeypatch.setattr(table_pool, "TABLES", 64)
    monkeypatch.setattr(table_pool, "STEPS", 16)
    for module in (learner, engine_run):
        monkeypatch.setattr(module, "BATCH", 128)


@trains
def test_a_run_on_the_engine_copies_normal_and_then_learns_by_itself(small_pool, monkeypatch):
    monkeypatch.setattr(engine_run, "_IMITATION_ROUNDS", 1)
    model = MODELS["hand-and-foot"]
    with closing(engine_run.EngineRun(Plan(model, 2, 1, "mixed"), sys.executable)) as run:
        for is_imitating in (True, False):
            before = learnt_by(run)
            run.play_round()
            log = run._pool._log
            assert (log["chosen"] < log["count"]).all() and log["count"].min() >= 2
            assert (log["taught"] < log["count"]).any() == is_imitating
            assert all(old != new for old, new in zip(before[:2], learnt_by(run), strict=False))
        assert "beat normal in" in run.report()
    assert all(np.isfinite(layer).all() for layer in run.learner.actor.values())
    assert model.from_bytes(model.as_bytes(run.learner.actor)).keys() == run.learner.actor.keys()


@trains
def test_a_coach_is_fitted_on_the_engine_with_its_experts_critic(small_pool, tmp_path, capsys):
    model, checkpoint, out = MODELS["modern"], tmp_path / "run.npz", tmp_path / "out.bin"
    plan = Plan(model, 3, 1, "mixed", model.path.read_bytes())
    with pytest.raises(CommandError, match="needs its expert's critic"):
        command.train_coach(plan, checkpoint, out)
    learner.Learner(plan, np.random.default_rng(0)).save(checkpoint)
    command.train_coach(plan, checkpoint, out)
    assert re.match(r"explains -?\d", capsys.readouterr().out)
    assert model.coach.from_bytes(out.read_bytes())["use"].any()
