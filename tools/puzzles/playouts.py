"""Weighs moves by playing the hand out, on many deals of the cards that the seat cannot see."""

import math
import random
import statistics
from collections.abc import Sequence

from engine.bots.grades import GAME_POINTS
from engine.cards import BLACK_THREE, KINDS, RED_THREE
from engine.copying import copy_of
from engine.deal import BaseDeal
from engine.game import hand_scores
from engine.moves import OVER, Move
from tools.student import student

SURE = 3  # standard errors


def leads(deal: BaseDeal, moves: Sequence[Move], count: int, seed: int) -> list[list[int]]:
    """Return each move's results on the same deals. `student` plays on for everyone."""
    dice, bot = random.Random(seed), student(deal.table.rules.game)
    results: list[list[int]] = [[] for _ in moves]
    for _ in range(count):
        dealt = _redealt(deal, dice)
        for at, move in enumerate(moves):
            played = copy_of(dealt)
            played.apply(move)
            while played.table.phase != OVER:
                played.apply(bot(played.view()))
            results[at].append(_lead(played))
    return results


def sure_gain(better: Sequence[int], worse: Sequence[int]) -> float:
    """Return the least that one move gains on another, with little room for doubt."""
    gains = [lead - worse[at] for at, lead in enumerate(better)]
    return statistics.fmean(gains) - SURE * statistics.pstdev(gains) / math.sqrt(len(gains))


def _redealt(deal: BaseDeal, dice: random.Random) -> BaseDeal:
    """Return a copy in which all that the first seat cannot see has been shuffled."""
    copy, others = copy_of(deal), range(1, len(deal.hands))
    hidden = list(deal.stock[: deal.table.stock_size]) + list(b"".join(deal.aside))
    hidden += [
        card for seat in others for card in range(KINDS) for _ in range(deal.hands[seat][card])
    ]
    dice.shuffle(hidden)
    barred = (RED_THREE, BLACK_THREE) if deal.table.rules.game == "modern" else (RED_THREE,)
    for seat in others:
        held = [card for card in hidden if card not in barred][: deal.table.hand_sizes[seat]]
        copy.hands[seat] = bytearray(map(held.count, range(KINDS)))
        for card in held:
            hidden.remove(card)
    dice.shuffle(hidden)
    copy.aside = [bytes(hidden.pop() for _ in aside) for aside in deal.aside]
    copy.stock = bytearray(hidden)
    return copy


def _lead(deal: BaseDeal) -> int:
    scores = hand_scores(deal)
    winner = deal.table.rules.winner([deal.table.totals[at] + scores[at] for at in (0, 1)], 1)
    return scores[0] - scores[1] + (0 if winner is None else GAME_POINTS * (1 - 2 * winner))
