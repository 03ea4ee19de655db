"""Prints the heap that each part of the program takes, as it is loaded."""

import gc
import sys

from engine.moves import OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_heap: "Any" = gc
_before = [0]


def _part(name: str, *modules: str) -> None:
    for module in modules:
        __import__(module)
    _heap.collect()
    print("part", name, _heap.mem_alloc() - _before[0])
    _before[0] = _heap.mem_alloc()


def main() -> None:
    """Load the game that the argument names part by part, and play a hand at its largest table."""
    from tools.vm.replay import StandIn

    name, hardware = sys.argv[1], StandIn()
    engine = "engine.games." + name
    _part("store_and_shared_engine", "engine.games")
    _part("games_engine", engine + ".rules", engine + ".deal")
    _part("shell_and_table", "ui.app")
    app = sys.modules["ui.app"].App(hardware)
    _part("display_objects")
    app.use_game(name)
    _part("games_screens")
    with app.slot:
        _part("turn", "ui.games." + name + ".turn")
    _heap.collect()
    _before[0] = _heap.mem_alloc()
    _part("bots", engine + ".bots.normal", engine + ".bots.expert")
    game = _played_hand(name)
    _part("a_hand_played")
    print("part free", _heap.mem_free())
    del game  # only now, so that it was counted


def _played_hand(name: str) -> "Any":
    from engine import games
    from engine.game import Game

    preset = dict(games.GAMES)[name][0]
    rules = games.rules_for(preset, *max(games.rules_type(preset).tables))
    game, bot = Game(rules, 1, bytes(rules.players)), games.load_bot(name, "expert")
    while game.deal.table.phase != OVER:
        game.play(bot(game.deal.view()))
    return game
