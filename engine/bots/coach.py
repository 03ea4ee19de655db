"""Estimates the points that a move loses, by an exact count where the hand surely ends.

Elsewhere it uses the expert's network with other weights, which score each option in points.
"""

from engine.bots.grades import DOUBTFUL_POINTS, GAME_POINTS
from engine.bots.network import SCALE_BITS
from engine.bots.options import DISCARD_CARD, DRAW_CARD, GO_OUT
from engine.bots.outlook import loses_if_out
from engine.cards import RANKS, RED_THREE
from engine.moves import DISCARD, DRAWING, MELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.bots.expert import Expert
    from engine.bots.options import BaseOptions, Option
    from engine.moves import Group, Move

POINTS_A_UNIT = 32  # points for each unit of the network's score
_ERROR = 30  # the network overstates a gap between two options by about this many points
# Playing on instead of ending a lost game is taken to win one such game in four.
_THROWN_GAME = 2 * GAME_POINTS // 4


class Coach:
    """Grades moves against the expert's."""

    def __init__(self, expert: "Expert") -> None:
        self._expert = expert

    def price(self, view: "Any", move: "Move") -> "tuple[int, Move]":
        """Return the points that a legal move loses against the expert's move, and that move.

        The baseline is the expert's choice, because the option that the coach's own network scores
        highest is often the one that it most overrates.
        """
        expert, out = self._expert, view.goes_out(move)
        options = expert.options_for(view)
        count = expert.count(options, out or (view.hand_size == 1 and view.phase != DRAWING))
        counted = count.price(move) if count else None
        if counted or (view.hand_size == 1 and view.phase != DRAWING):
            return counted or (0, move)
        is_counted, settled = bool(count), count and count.move
        del count  # the network needs its heap
        listed = options.listed + [
            each for each in options.narrowed() if each not in options.listed
        ]
        values = expert.weigh(options, listed, "-coach") if len(listed) > 1 else [0]
        own = [values[listed.index(option)] for option in matching_options(options, move, out)]
        certain = options.certain_cost(move)
        is_forced = view.phase == DRAWING and DRAW_CARD not in options.plans
        if out and not is_forced and loses_if_out(view.after(move)):
            certain = _THROWN_GAME
        least = max(DOUBTFUL_POINTS, options.least_fault)
        if not certain and (not own or _points(max(values) - min(own)) < least):
            return 0, move  # no move is much better, so save the time of asking the expert
        best = expert.ranked(options)[0]
        if best[1] == GO_OUT and not is_counted:
            expert.count(options, True)  # which finds the best way out
        better = options.move_for(best)
        learnt = _points(values[listed.index(best)] - min(own)) if own else 0
        lost = certain + learnt * (learnt >= options.least_fault)
        is_alike = _includes(move, better) and not certain
        better = settled or better
        is_same = move.card == better.card and sorted(move.groups) == sorted(better.groups)
        return (0, move) if not lost or is_alike or is_same else (lost, better)


def _points(gap: int) -> int:
    """Convert a gap between two of the network's scores to points."""
    return max(0, (gap * POINTS_A_UNIT >> 2 * SCALE_BITS) - _ERROR)


def _includes(move: "Move", better: "Move") -> bool:
    """Return whether the move contains the better meld. The expert may lay the rest next."""
    laid = [(rank, twos + jokers) for rank, _, twos, jokers in move.groups]
    return move.action == better.action == MELD and all(
        (rank, twos + jokers) in laid for rank, _, twos, jokers in better.groups
    )


def matching_options(options: "BaseOptions", move: "Move", out: bool) -> "list[Option]":
    """Return the listed options that stand for the move.

    A meld of several ranks matches several options. A move that matches none is not marked down.
    """
    listed, plans = options.listed, options.plans
    if move.action == DISCARD:
        return [(move.card % RED_THREE, DISCARD_CARD, 0, 0)]
    if move.action == MELD and options.view.melds.opened and not out:
        singles = [option for option in listed if option[1] not in plans]
        return [option for group in move.groups for option in _nearest(singles, group)]
    alike = [
        (_distance(plans[option[1]], move), option)
        for option in listed
        if option[1] in plans
        and plans[option[1]].action == move.action
        and (move.action != MELD or out == (option[1] == GO_OUT))
    ]
    return [min(alike)[1]] if alike else []


def _distance(one: "Move", other: "Move") -> int:
    """Return by how many cards two moves differ, rank by rank."""
    cards = [0] * RANKS
    for sign, move in ((1, one), (-1, other)):
        for group in move.groups:
            cards[group[0]] += sign * sum(group[1:])
    return sum(map(abs, cards))


def _nearest(listed: "list[Option]", group: "Group") -> "list[Option]":
    """Return a list of the one option most like the group, or an empty list."""
    rank, naturals, wilds = group[0], group[1], group[2] + group[3]
    alike = [
        (abs(option[2] - naturals) + abs(option[3] - wilds), option)
        for option in listed
        if option[0] == rank and option[1] != DISCARD_CARD and bool(option[3]) == bool(wilds)
    ]
    return [min(alike)[1]] if alike else []
