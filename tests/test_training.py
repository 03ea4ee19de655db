"""The trainer, and the weight files that it writes for the expert."""

import runpy
import struct
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from engine.bots import network
from engine.game import Game
from engine.games.canasta.bots import expert, features, header, table_features
from engine.games.canasta.rules import Rules
from engine.moves import DRAW, Move
from tools import CommandError
from tools.training import __main__ as command
from tools.training import export, model
from tools.training.schedule import Plan

CAN_TRAIN = all(map(find_spec, ("jax", "numba", "optax")))
if CAN_TRAIN:
    import jax

    from tools.training import coaching, learning
    from tools.training.run import Run

    # Compiled apart, because the compiled step holds the weight that it was first called with.
    WITHOUT_READING = jax.jit(lambda *arguments: learning._improve_actor(*arguments))

trains = pytest.mark.skipif(
    not CAN_TRAIN, reason="NOT CHECKED: training. It needs jax, numba and optax."
)

SHIPPED = Path(expert.__file__).parent


@pytest.fixture
def play_with(tmp_path, monkeypatch):
    """Asks the expert for a move at a table for two, with these bytes as its weights."""
    monkeypatch.setattr(expert, "_FOLDER", f"{tmp_path}/")
    deal = Game(Rules("classic", 2), 1, bytes(2)).deal
    deal.play(Move(DRAW))

    def play(weights):
        monkeypatch.setattr(expert, "_checked", [])
        (tmp_path / "alone.bin").write_bytes(weights)
        return deal.refusal(expert.choose(deal.view()))

    return play


@pytest.mark.parametrize("name", ["alone", "partners", "alone-coach", "partners-coach"])
def test_a_weight_file_says_what_it_fits(name):
    row = (SHIPPED / f"{name}.bin").read_bytes()[: network.ROW_BYTES]
    assert row[:32] == b"WGTScanasta\0\0\0" + name.encode().ljust(18, b"\0")
    assert struct.unpack("<4BI", row[32:40]) == (48, 10, 6, 2, header.LAYOUT)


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


def test_a_change_to_any_table_of_the_features_changes_the_layout(monkeypatch):
    named = [
        (module, *each) for module in (features, table_features) for each in vars(module).items()
    ]
    tables = [each for each in named if type(each[2]) is tuple]
    layouts = {header.LAYOUT}
    for module, name, table in tables:
        monkeypatch.setattr(module, name, (*table, 1))
        layouts.add(runpy.run_path(header.__file__)["LAYOUT"])
    assert len(layouts) == len(tables) + 1 > 10


def test_the_expert_plays_with_exported_weights(play_with):
    actor = model.random_network(model.ACTOR, np.random.default_rng(0))
    assert play_with(export.as_bytes(actor, "alone")) is None


def test_the_command_names_a_missing_library(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "optax", None)
    with pytest.raises(CommandError, match=r"needs .*optax: pip install"):
        command.train(Plan("alone", 1, 1, "mixed"), tmp_path / "run.npz", tmp_path / "out.bin")


@pytest.fixture(scope="module")
def played():
    """An actor with opinions, its critic, and a batch of what they chose and expected."""
    run = Run(Plan("alone", 1, 1, "mixed"))
    run.actors["use"] *= 50
    run.critic["use"] *= 50
    run._learn = lambda batches: None
    run.play_round()
    return learning.layers(run.actors), learning.layers(run.critic), run._log[:1024]


def chosen_chances(actor, log):
    logs = learning.log_chances(
        learning.every_use(actor, learning.fields(log)), learning.fields(log)
    )
    return np.exp(logs)[np.arange(len(log)), log["chosen"]]


@trains
def test_the_networks_that_learn_are_the_ones_that_played(played):
    actor, critic, log = played
    assert chosen_chances(actor, log) == pytest.approx(log["chance"], rel=1e-3)
    values = np.array(learning.values(critic, learning.fields(log)))
    assert values == pytest.approx(log["value"], abs=1e-3)
    assert np.ptp(log["chance"]) > 0.5 and np.ptp(log["value"]) > 0.5


def step(actor, log, rate=1e-3, **changes):
    batch = learning.fields(log)
    batch |= {name: (batch[name] * 0 + value).astype(np.float32) for name, value in changes.items()}
    return learning.improve_actor(actor, learning.new_moments(actor), batch, rate, 0.0)[0]


@trains
@pytest.mark.parametrize(
    ("advantage", "ratio", "direction"),
    [(1, 1, 1), (1, 0.5, 1), (1, 1.3, 0), (-1, 1, -1), (-1, 2, -1), (-1, 0.7, 0), (-1, 4, 0)],
)
def test_a_step_follows_the_advantage_as_far_as_it_is_trusted(
    played, monkeypatch, advantage, ratio, direction
):
    actor, _, log = played
    monkeypatch.setattr(learning, "_READING_WEIGHT", 0)
    monkeypatch.setattr(learning, "improve_actor", WITHOUT_READING)
    moved = step(actor, log, advantage=advantage, chance=log["chance"] / ratio)
    gain = np.log(chosen_chances(moved, log) / chosen_chances(actor, log)).sum()
    assert np.sign(gain) == direction


@trains
def test_no_step_takes_a_weight_past_what_a_byte_holds(played):
    actor, _, log = played
    moved = step(actor, log, rate=10.0)
    assert max(np.abs(layer).max() for layer in moved.values()) == export.LARGEST_WEIGHT


@trains
def test_a_resumed_training_run_ends_where_an_unbroken_one_does(tmp_path):
    plan, checkpoint = Plan("partners", 2, 1, "mixed"), tmp_path / "run.npz"
    unbroken = Run(plan)
    unbroken.play_round()
    unbroken.save(checkpoint)
    halfway = unbroken.actors.tobytes()
    unbroken.play_round()
    resumed = Run(plan)
    resumed.resume(checkpoint)
    resumed.play_round()
    assert resumed.actors.tobytes() == unbroken.actors.tobytes() != halfway
    assert resumed.critic.tobytes() == unbroken.critic.tobytes()
    with pytest.raises(CommandError, match="other arguments"):
        Run(Plan("partners", 2, 2, "mixed")).resume(checkpoint)
    with np.load(checkpoint) as saved:
        arrays = dict(saved)
    np.savez(checkpoint, **arrays | {"critic": arrays["critic"][1:]})
    with pytest.raises(CommandError, match="another trainer or network"):
        Run(plan).resume(checkpoint)


@trains
def test_a_short_run_writes_weights_that_have_learnt(tmp_path, capsys, play_with):
    plan = Plan("alone", 20, 1, "mixed")
    assert Run(plan).win_rates(200)["classic"] < 0.1
    command.train(plan, tmp_path / "run.npz", tmp_path / "out.bin")
    report = capsys.readouterr().out
    assert float(report.split("classic ")[1].rstrip("%\n")) > 25, report
    assert play_with((tmp_path / "out.bin").read_bytes()) is None


@trains
def test_the_coach_learns_points_from_play_outs(monkeypatch):
    monkeypatch.setattr(coaching, "POSITIONS_A_ROUND", 512)
    monkeypatch.setattr(coaching, "_RATE", 1e-3)
    plan = Plan("partners", 3, 1, "mixed", (SHIPPED / "partners.bin").read_bytes())
    batches = coaching.evidence(plan)
    assert min(batch["count"].min() for batch in batches) >= 2
    weights, explained = coaching.fit(plan, batches)
    assert weights.startswith(header.header("partners-coach")) and 0 < explained < 0.5
