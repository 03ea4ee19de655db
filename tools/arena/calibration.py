"""Tests the coach's grades: experts play out each move that it marks down, and the better one."""

import copy
import math
import statistics
from dataclasses import dataclass
from typing import Any

from rich import box
from rich.table import Table

from engine.bots.grades import FINE, GAME_POINTS, GRADES, MISTAKE, grade_of
from engine.deal import BaseDeal
from engine.game import Game, hand_scores
from engine.games import load_coach
from engine.moves import OVER, Move
from engine.options import BaseRules
from engine.rng import SEEDS
from tools.arena.match import Z
from tools.players import bot_named, is_over

_EITHER = "mistake or blunder"


@dataclass(frozen=True)
class Judged:
    """The judged moves of one game."""

    hands: int
    moves: list[tuple[int, int | None]]  # the points lost; the better move's gain, if played out


def judge_seed(rules: BaseRules, bot: str, rival: str, seed: int) -> Judged:
    """Play one game and judge `bot`'s moves: side 0's, or all if it is its own rival."""
    game, coach = Game(rules, seed % SEEDS, bytes(rules.players)), load_coach(rules.game)
    moves: list[tuple[int, int | None]] = []
    while True:
        while game.deal.table.phase != OVER:
            deal = game.deal
            name = rival if deal.view().side else bot
            move = bot_named(rules.game, name)(deal.view())
            if name == bot:
                lost, better = coach.price(deal.view(), move)
                is_fine = grade_of(lost) == FINE
                gain = None if is_fine else _lead(game, deal, better) - _lead(game, deal, move)
                moves.append((lost, gain))
            game.play(move)
        if is_over(game):
            return Judged(game.hands_played(), moves)
        game.next_hand()


def _lead(game: Game, deal: BaseDeal, move: Move) -> int:
    """Return the mover's lead after this move, when experts play out the rest of the hand."""
    side, expert = deal.view().side, bot_named(game.rules.game, "expert")
    deal = copy.deepcopy(deal)
    deal.apply(move)
    while deal.table.phase != OVER:
        deal.apply(expert(deal.view()))
    scores = hand_scores(deal)
    totals = [total + score for total, score in zip(deal.table.totals, scores, strict=True)]
    winner = deal.table.outright
    winner = game.rules.winner(totals, game.hand_number) if winner is None else winner
    ending = 0 if winner is None else GAME_POINTS if winner == side else -GAME_POINTS
    return scores.pop(side) - max(scores) + ending


def by_grade(games: list[Judged]) -> dict[str, dict[str, Any]]:
    """Return the report's figures for each grade, and for mistakes and blunders together."""
    groups: dict[str, tuple[int, ...]] = {name: (grade,) for grade, name in enumerate(GRADES)}
    groups[_EITHER] = tuple(range(MISTAKE, len(GRADES)))
    return {name: _figures(games, grades) for name, grades in groups.items()}


def _figures(games: list[Judged], grades: tuple[int, ...]) -> dict[str, Any]:
    by_game = [[move for move in game.moves if grade_of(move[0]) in grades] for game in games]
    moves = [move for each in by_game for move in each]
    gain = margin = None
    if moves and FINE not in grades:
        # A game's play-outs share its cards, so the interval counts games and not moves.
        sums = [sum(gain or 0 for _, gain in each) for each in by_game]
        gain = sum(sums) / len(moves)
        errors = (total - gain * len(each) for total, each in zip(sums, by_game, strict=True))
        margin = Z * math.hypot(*errors) / len(moves)
    return {
        "moves": len(moves),
        "share": len(moves) / sum(len(game.moves) for game in games),
        "per_hand": len(moves) / sum(game.hands for game in games),
        "mean_lost": statistics.fmean(lost for lost, _ in moves) if moves else None,
        "mean_gain": gain,
        "margin": margin,
    }


def as_table(grades: dict[str, dict[str, Any]]) -> Table:
    headings = ("grade", "moves", "share", "a hand", "mean lost", "mean gain (95%)")
    table = Table(*headings, box=box.ASCII2, show_edge=False, pad_edge=False)
    for name, row in grades.items():
        lost = "" if row["mean_lost"] is None else f"{row['mean_lost']:.0f}"
        gain = "" if row["margin"] is None else f"{row['mean_gain']:.0f} +/- {row['margin']:.0f}"
        counts = str(row["moves"]), f"{row['share']:.1%}", f"{row['per_hand']:.2f}"
        table.add_row(name, *counts, lost, gain)
    return table
