"""Bots by name: the badge's own, and the desktop's `search`, `careless` and `student`."""

import random
import sys
import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from engine import games
from engine.game import Game
from engine.games.canasta.rules import Rules
from engine.games.canasta.view import View
from engine.loader import load
from engine.moves import DISCARD, OVER, Move
from engine.options import BaseRules
from engine.seating import TOP_LEVEL
from tools.numpy_network import use_numpy_network
from tools.student import student
from tools.training.compiled.rules import check_rules

Bot = Callable[[Any], Move]  # takes a view of its own game

LADDER = tuple(f"level-{level}" for level in range(1, TOP_LEVEL + 1))
NAMES = (*games.LEVELS, *LADDER, "search", "careless", "student")
CARELESS_ONE_IN = 8
MOST_HANDS = 200


def check_bot(rules: BaseRules, name: str) -> None:
    """Raise ValueError unless a bot of this name can play by these rules."""
    if name not in NAMES:
        raise ValueError(f"unknown bot {name}: choose from {', '.join(NAMES)}")
    if name == "search":
        if rules.game != Rules.game:
            raise ValueError("search plays only the presets badge and classic")
        check_rules(rules)


@cache
def bot_named(game: str, name: str) -> Bot:
    """Return the game's bot of this name. Pass a user's choice through `check_bot` first."""
    if name == "expert" or name in LADDER:
        use_numpy_network()
    if name == "student":
        return student(game)
    if name == "careless":
        return partial(_careless, games.load_bot(game, "normal"))
    return _load_search() if name == "search" else games.load_bot(game, name)


def _careless(bot: Bot, view: Any) -> Move:
    """Play as `bot`, but discard at random now and then. The same view gets the same move."""
    move, dice = bot(view), random.Random(bytes(view.hand) + b"%d" % view.table.stock_size)
    if move.action == DISCARD and not dice.randrange(CARELESS_ONE_IN):
        thrown = Move(DISCARD, card=dice.choices(range(len(view.hand)), view.hand)[0])
        return (
            move
            if load(f"engine.games.{view.rules.game}.referee").refusal(view, thrown)
            else thrown
        )
    return move


def _load_search() -> Bot:
    import numpy as np

    from tools.training.compiled import IS_COMPILED, search, state

    if not IS_COMPILED:
        print("search is far slower without numba: pip install numba", file=sys.stderr)

    def choose(view: View) -> Move:
        known, staged = state.from_view(view), np.zeros(1, state.STAGED)
        # Seeded by the view, so that the same view always gets the same move.
        search.search(known[0], staged[0], zlib.crc32(state.untimed(known)))
        return state.to_move(view, staged[0])

    return choose


def play_out(game: Game, players: list[Bot]) -> None:
    """Let a bot in every seat play to the end of the game. The referee checks each move."""
    while True:
        table = game.deal.table
        while table.phase != OVER:
            game.play(players[table.turn](game.deal.view()))
        if is_over(game):
            return
        game.next_hand()


def is_over(game: Game) -> bool:
    """Return whether the game is won, or has run so long that it is called off.

    Where totals may fall, weak bots can lose points for ever.
    """
    return game.winner() is not None or game.hands_played() >= MOST_HANDS
