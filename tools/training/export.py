"""Rounds trained weights to bytes and writes them as a module for `engine/bots`."""

from pathlib import Path

import numpy as np

from engine.bots.network import ROWS_A_PAGE, SCALE_BITS, WIDTH, ZERO
from tools.fast.state import Array

LARGEST_WEIGHT = (ZERO - 1) / 2**SCALE_BITS
_BYTES_A_LINE = 16


def as_pages(actor: Array) -> list[bytes]:
    data = (np.rint(actor.view(np.float32) * 2**SCALE_BITS) + ZERO).astype(np.uint8).tobytes()
    page = ROWS_A_PAGE * WIDTH
    return [data[at : at + page] for at in range(0, len(data), page)]


def write_module(path: Path, actor: Array, command: str) -> None:
    lines = ['"""Generated weights: see `network.py` for their meaning. Made by', ""]
    lines += [f"    {command}", '"""', "", "WEIGHTS = ("]
    for page in as_pages(actor):
        for at in range(0, len(page), _BYTES_A_LINE):
            escapes = "".join(f"\\x{byte:02x}" for byte in page[at : at + _BYTES_A_LINE])
            lines.append(f'    b"{escapes}"')
        lines[-1] += ","
    path.write_text("\n".join([*lines, ")", ""]), encoding="ascii")
