"""The trainer, and the weight files that it writes for the expert."""

import ast
import struct
from pathlib import Path

import numpy as np
import pytest

from engine.game import Game
from engine.games.canasta.bots import expert, features, network
from engine.games.canasta.rules import Rules
from engine.moves import DRAW, Move
from tools.training import export, model

SHIPPED = Path(expert.__file__).parent


@pytest.fixture
def play_with(tmp_path, monkeypatch):
    """Asks the expert for a move at a table for two, with these bytes as its weights."""
    monkeypatch.setattr(expert, "_FOLDER", f"{tmp_path}/")
    deal = Game(Rules("classic", 2), 1, bytes(2)).deal
    deal.play(Move(DRAW))

    def play(weights):
        (tmp_path / "alone.bin").write_bytes(weights)
        return deal.refusal(expert.choose(deal.view()))

    return play


@pytest.mark.parametrize("name", ["alone", "partners"])
def test_a_weight_file_says_what_it_fits(name):
    row = (SHIPPED / f"{name}.bin").read_bytes()[: network.WIDTH]
    assert row[:24] == b"WGTScanasta\0\0\0" + name.encode().ljust(10, b"\0")
    assert struct.unpack("<4BI", row[24:]) == (32, 9, 6, 2, features.LAYOUT)


def test_the_expert_refuses_a_header_that_differs_in_any_byte(play_with):
    weights = (SHIPPED / "alone.bin").read_bytes()
    assert play_with(weights) is None
    for at in range(network.WIDTH):
        with pytest.raises(ValueError, match=r"alone\.bin does not fit"):
            play_with(weights[:at] + bytes([weights[at] ^ 1]) + weights[at + 1 :])


def test_the_expert_refuses_other_files(play_with):
    weights = (SHIPPED / "alone.bin").read_bytes()
    for other in (b"", weights[network.WIDTH :], (SHIPPED / "partners.bin").read_bytes()):
        with pytest.raises(ValueError, match="does not fit"):
            play_with(other)
    for other in (weights[:-1], weights + b"\0"):
        with pytest.raises(ValueError, match="wrong length"):
            play_with(other)


def test_a_change_to_any_table_of_the_features_changes_the_layout():
    source = ast.parse(Path(features.__file__).read_text())
    values = [node.value for node in source.body if isinstance(node, ast.Assign)]
    tables = [value for value in values if isinstance(value, ast.Tuple)]
    layouts = {features.LAYOUT}
    for table in tables:
        table.elts.append(table.elts[-1])
        changed = {}
        exec(compile(source, "features", "exec"), changed)
        layouts.add(changed["LAYOUT"])
    assert len(layouts) == len(tables) + 1 > 10


def test_the_expert_plays_with_exported_weights(play_with):
    actor = model.random_network(model.ACTOR, np.random.default_rng(0))
    assert play_with(export.as_bytes(actor, "alone")) is None
