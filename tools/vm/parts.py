"""Prints the heap that each part of the program takes, as it is loaded."""

import gc
import sys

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


def main(hardware: "Any" = None) -> None:
    """A part includes its names, and the table of names if it is the one to make that grow."""
    if not hardware:
        from tools.vm.replay import StandIn

        hardware = StandIn()
    game = "engine.games.canasta"
    _part("badge")
    _part("shared_engine", "engine.packing", "engine.games", "engine.options")
    _part("games_engine", game + ".rules", game + ".deal", game + ".plans")
    _part("shell_and_table", "ui.app")
    app = sys.modules["ui.app"].App(hardware)
    _part("display_objects")
    app.use_game("canasta")
    _part("games_screens")
    _part("bots", game + ".bots.normal", game + ".bots.expert")
    print("part free", _heap.mem_free())
