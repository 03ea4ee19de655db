"""Rounds trained weights to bytes and writes them as a module for `engine/bots`."""

from pathlib import Path

import numpy as np

from engine.bots.network import SCALE_BITS, ZERO
from tools.fast.state import Array
from tools.training.model import LAYERS

LARGEST_WEIGHT = (ZERO - 1) / 2**SCALE_BITS
_BYTES_A_LINE = 16


def as_bytes(actor: Array) -> list[bytes]:
    return [
        (np.rint(actor[name] * 2**SCALE_BITS) + ZERO).astype(np.uint8).tobytes() for name in LAYERS
    ]


def write_module(path: Path, actor: Array, command: str) -> None:
    lines = ['"""Generated weights: see `network.py` for their meaning. Made by', ""]
    lines += [f"    {command}", '"""', "", "WEIGHTS = ("]
    for name, layer in zip(LAYERS, as_bytes(actor), strict=True):
        lines.append(f"    # {name}")
        for at in range(0, len(layer), _BYTES_A_LINE):
            escapes = "".join(f"\\x{byte:02x}" for byte in layer[at : at + _BYTES_A_LINE])
            lines.append(f'    b"{escapes}"')
        lines[-1] += ","
    path.write_text("\n".join([*lines, ")", ""]), encoding="ascii")
