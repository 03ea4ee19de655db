"""A network's layers as arrays, and their conversion to and from a weight file."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from engine.bots.expert import Expert
from engine.bots.header import check, header
from engine.bots.network import ROW_BYTES, SCALE_BITS, WIDTH, ZERO
from engine.loader import load

Array = np.ndarray[Any, Any]
Layers = dict[str, Array]
Levels = tuple[tuple[int, ...], tuple[int, ...]]  # of a card's features, and of the table's

LAYERS = ("card", "table", "pool", "feedback", "use")
LARGEST_WEIGHT = (ZERO - 1) / 2**SCALE_BITS
LOWEST_SCORE = -30.0  # below the best option's, so that no chance is ever zero
# The critic, which predicts how a hand will turn out, is the same network made wider. It also sees
# the copies held by the next player, by partners and by other rivals, and what the seat draws next.
CRITIC_WIDTH = 64
CRITIC_LEVELS = (6, 6, 6, 1)


@dataclass(frozen=True)
class Model:
    """One of a game's weight files."""

    game: str
    name: str

    @property
    def expert(self) -> Expert:
        expert: Expert = load(f"engine.games.{self.game}.bots.expert").EXPERT
        return expert

    @property
    def levels(self) -> Levels:
        return self.expert.layout()[:2]

    @property
    def path(self) -> Path:
        return Path(self.expert.folder, self.name + ".bin")

    @property
    def coach(self) -> "Model":
        return Model(self.game, self.name + "-coach")

    def shapes(self, is_critic: bool = False) -> dict[str, tuple[int, int]]:
        """Return the rows and columns of each layer, for the actor or for its critic."""
        cards, table, uses, _ = self.expert.layout()
        width = CRITIC_WIDTH if is_critic else WIDTH
        seen = sum(cards + CRITIC_LEVELS * is_critic)
        heights = seen, sum(table), width, width, 1 if is_critic else uses
        return {name: (rows, width) for name, rows in zip(LAYERS, heights, strict=True)}

    def random_layers(self, rng: np.random.Generator, is_critic: bool = False) -> Layers:
        shapes = self.shapes(is_critic)
        width = shapes["use"][1]
        spreads = (0.2, 0.1, 0.4 * width**-0.5, width**-0.5, 0.01)
        return {
            name: rng.normal(0, spread, shapes[name]).astype(np.float32)
            for name, spread in zip(LAYERS, spreads, strict=True)
        }

    def from_bytes(self, weights: bytes) -> Layers:
        """Return a weight file's layers as floats. Raise ValueError if the file does not fit."""
        check(io.BytesIO(weights), self.game, self.name, self.expert.layout())
        rows = np.frombuffer(weights, "<u2", offset=ROW_BYTES).astype(np.float32).reshape(-1, WIDTH)
        ends = np.cumsum([height for height, _ in self.shapes().values()])
        return dict(zip(LAYERS, np.split((rows - ZERO) / 2**SCALE_BITS, ends[:-1]), strict=True))

    def as_bytes(self, layers: Layers) -> bytes:
        """Return the weight file for these layers, rounded to integers."""
        rows = np.rint(np.concatenate([layers[name] for name in LAYERS]) * 2**SCALE_BITS) + ZERO
        return header(self.game, self.name, self.expert.layout()) + bytes(rows.astype("<u2"))
