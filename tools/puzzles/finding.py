"""Picks puzzles from positions that bots have reached, and puts them in rising order."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from engine.cards import JOKER, TWO
from engine.game import Game
from engine.games.canasta.bots import easy, normal
from engine.games.canasta.deal import Deal
from engine.games.canasta.rules import Rules
from engine.moves import DRAWING, OVER
from engine.notation import format_move
from engine.view import BaseView
from tools.puzzles.positions import line_of
from tools.puzzles.solving import GOALS, Solution, solve

_CANDIDATES = 150  # of each goal
_MOST_WILDS, _MOST_CARDS = 4, 17  # more is drudgery, for the player and for the solver
_TOTALS = (0, 1600, 3100)  # one for each minimum
_STOCK_KEPT = 12


@dataclass(frozen=True)
class Puzzle:
    goal: str
    position: str
    solution: Solution

    @property
    def difficulty(self) -> float:
        """Rate the puzzle by how rare its best answers are, and how much they have to place."""
        solution = self.solution
        wilds = solution.answer.wilds()
        return (
            math.log2(solution.ways / solution.best_ways) + wilds + len(solution.answer.groups) / 2
        )

    def as_text(self) -> str:
        task = f"{self.goal} {self.solution.best} {format_move(self.solution.answer)}"
        return f"{task}\n{self.position}\n"


def find(wanted: int) -> list[Puzzle]:
    """Return so many puzzles. The goals alternate, and each runs from easiest to hardest."""
    each, by_goal = wanted // len(GOALS), []
    for goal in GOALS:
        found = sorted(islice(_candidates(goal), _CANDIDATES), key=lambda one: one.difficulty)
        by_goal.append([found[step * (len(found) - 1) // (each - 1)] for step in range(each)])
    return [puzzle for group in zip(*by_goal, strict=True) for puzzle in group]


def _candidates(goal: str) -> Iterator[Puzzle]:
    """Yield puzzles from bots' hands, one a hand at most, where under half the ways are best."""
    for seed in count(GOALS.index(goal) * 10**6):
        game = Game(Rules("badge", 2), seed, bytes(2), [_TOTALS[seed % len(_TOTALS)], 1000])
        deal: Any = game.deal
        while deal.table.phase != OVER:
            solution = _is_suitable(goal, deal) and solve(
                goal, position := line_of(deal, _STOCK_KEPT)
            )
            if solution and solution.ways > 2 * solution.best_ways and solution.best:
                yield Puzzle(goal, position, solution)
                break
            game.play((easy if deal.table.turn else normal).choose(deal.view()))


def _is_suitable(goal: str, deal: Deal) -> bool:
    view: BaseView = deal.view()
    if view.seat or view.phase != DRAWING or view.table.stock_size < _STOCK_KEPT:
        return False
    if view.hand[TWO] + view.hand[JOKER] > _MOST_WILDS or view.hand_size > _MOST_CARDS:
        return False
    if goal == "out":
        return view.melds.canastas > 0
    return not view.melds.opened and (goal == "open" or view.table.pile_size > 3)
