"""Solves a puzzle by trying every legal way to meld or take."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from engine.cards import JOKER, MELDABLE, TWO
from engine.deal import BaseDeal
from engine.game import hand_scores
from engine.games.canasta.referee import refusal
from engine.games.canasta.view import View
from engine.moves import DISCARD, DRAW, DRAWING, MELD, TAKE, Move
from engine.set_deals import deal_from

Group = tuple[int, int, int, int]
GOALS = ("open", "take", "out")


@dataclass(frozen=True)
class Solution:
    best: int  # the fewest cards laid, or for "out" the most points
    answer: Move
    ways: int  # to reach the goal at all
    best_ways: int


def set_up(goal: str, position: str) -> BaseDeal:
    """Return the deal as the player meets it: after the draw, unless the goal is to take."""
    deal = deal_from(position)
    if goal != "take":
        deal.play(Move(DRAW))
    return deal


def solve(goal: str, position: str) -> Solution | None:
    """Return the best way to reach the goal, or None if there is no way.

    Only single moves are tried, because melds laid in several moves could all be laid in one.
    """
    deal = set_up(goal, position)
    moves = list(legal_melds(deal.view()))
    if goal == "out":
        ways = [(_score_after(deal, move), move) for move in moves if deal.view().goes_out(move)]
    else:
        ways = [(-move.size(), move) for move in moves]
    if not ways:
        return None
    worth, answer = max(ways, key=lambda way: way[0])
    return Solution(abs(worth), answer, len(ways), sum(way[0] == worth for way in ways))


def legal_melds(view: View) -> Iterator[Move]:
    """Yield every legal meld or take. It uses the view, so no answer rests on a hidden card."""
    for groups in _groups_from(view, 0, view.hand[TWO], view.hand[JOKER]):
        move = Move(TAKE if view.phase == DRAWING else MELD, groups)
        if not refusal(view, move):
            yield move


def _groups_from(view: View, rank: int, twos: int, jokers: int) -> Iterator[list[Group]]:
    if rank not in MELDABLE:
        yield []
        return
    yield from _groups_from(view, rank + 1, twos, jokers)
    laid = view.melds.size[rank] + (view.phase == DRAWING and rank == view.table.top)
    for counts in product(range(view.hand[rank] + 1), range(twos + 1), range(jokers + 1)):
        wilds = view.melds.wilds[rank] + counts[1] + counts[2]
        if any(counts) and not view.melds.shape_refusal(rank, laid + sum(counts), wilds):
            for rest in _groups_from(view, rank + 1, twos - counts[1], jokers - counts[2]):
                yield [(rank, *counts), *rest]


def _score_after(deal: BaseDeal, out: Move) -> int:
    deal = copy.deepcopy(deal)
    deal.play(out)
    if any(deal.hands[0]):
        deal.play(Move(DISCARD, card=deal.hands[0].index(1)))
    return hand_scores(deal)[0]
