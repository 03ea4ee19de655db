"""Prints the heap taken by a six-player game at its largest, and by what the bots remember."""

import gc

from engine.game import Game
from engine.games import load_bot
from engine.games.canasta.rules import Rules
from engine.melds import BaseMelds
from engine.moves import OVER
from engine.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _in_use() -> int:
    heap: Any = gc
    heap.collect()
    return int(heap.mem_alloc())


def _played_hand(seed: int) -> Game:
    """The last hand of a long game, played to its end."""
    bot, rules = load_bot(Rules.game, "easy"), Rules("classic", 6, 3)
    game = Game(rules, seed, bytes(6), [0] * 3 * 30)
    while game.deal.table.phase != OVER:
        game.play(bot(game.deal.view()))
    return game


def main() -> None:
    _played_hand(0)
    largest = 0
    for seed in range(10):
        before = _in_use()
        games = [_played_hand(seed) for _ in range(4)]  # several, so that stray scraps count little
        largest = max(largest, (_in_use() - before) // len(games))
        games.clear()

    tables: list[Any] = [Table(Rules("badge", 6, 3), BaseMelds, [0, 0, 0], 1, 0) for _ in range(10)]
    before = _in_use()
    for table in tables:
        table.pile_seen = table.in_reach = table.picked_up = table.discarded = None
        table.passed_over = table.drawn = table.passed_at = table.refused_at = None
        table.thrown_at = table.laid_at = None
    print(largest, (before - _in_use()) // len(tables))
