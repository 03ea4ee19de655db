"""Bots by name: the badge's three, and the desktop-only yardstick."""

import sys
import zlib
from collections.abc import Callable
from functools import cache

from engine import bots
from engine.game import Game
from engine.moves import Move
from engine.table import OVER
from engine.view import View

Bot = Callable[[View], Move]

NAMES = (*bots.LEVELS, "search")


@cache
def bot_named(name: str) -> Bot:
    if name not in NAMES:
        raise ValueError(f"unknown bot {name}: choose from {', '.join(NAMES)}")
    return _load_search() if name == "search" else bots.load(name)


def _load_search() -> Bot:
    import numpy as np

    from tools.fast import IS_COMPILED, sampling, state

    if not IS_COMPILED:
        print("search is far slower without numba: pip install numba", file=sys.stderr)

    def search(view: View) -> Move:
        known, staged = state.from_view(view), np.zeros(1, state.STAGED)
        # Seeded by the view, so that the same view always gets the same move.
        sampling.search(known[0], staged[0], zlib.crc32(known.tobytes()))
        return state.to_move(view, staged[0])

    return search


def play_out(game: Game, players: list[Bot]) -> None:
    """Let a bot in every seat play to the end of the game. The referee checks each move."""
    while True:
        table = game.deal.table
        while table.phase != OVER:
            game.play(players[table.turn](game.deal.view()))
        if game.winner() is not None:
            return
        game.next_hand()
