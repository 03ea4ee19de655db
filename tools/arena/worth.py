"""Measures what each principle is worth to `student`. docs/principles.md has the results.

Usage: python -m tools.arena.worth PRESET PLAYERS GAMES
"""

import argparse
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from engine.cards import RANKS
from engine.game import Game
from engine.games import load_bot, load_principles, presets, rules_for
from engine.moves import OVER, Move
from engine.options import BaseRules
from tools.student import student

_FIRST_SEED = 500_000  # no deal from here on was used to choose the principles
_MOST_HANDS = 40


def share_won(rules: BaseRules, bot: Callable[[Any], Move], games: int) -> float:
    """Return the percentage of games that the bot wins against `normal`, from both sides."""
    bots, wins = (bot, load_bot(rules.game, "normal")), 0
    for number in range(games):
        game, side = Game(rules, _FIRST_SEED + number // 2, bytes(rules.players)), number % 2
        while True:
            table = game.deal.table
            while table.phase != OVER:
                game.play(bots[rules.side_of(table.turn) != side](game.deal.view()))
            if game.winner() is not None or game.hands_played() >= _MOST_HANDS:
                break
            game.next_hand()
        wins += game.winner() == side
    return 100 * wins / games


def share_without(rules: BaseRules, number: int, games: int) -> float:
    """Return the percentage of games that `student` wins if it does not know one principle."""
    principles: Any = load_principles(rules.game)
    if number != getattr(principles, "CASH_IN", None):
        return share_won(rules, student(rules.game, number), games)
    with patch.object(principles, "THREATENING", RANKS + 1):  # so the waiting never ends
        return share_won(rules, student(rules.game), games)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.arena.worth")
    parser.add_argument("preset", choices=presets())
    parser.add_argument("players", type=int, choices=(2, 4))
    parser.add_argument("games", type=int)
    arguments = parser.parse_args()
    rules, games = rules_for(arguments.preset, arguments.players), arguments.games
    whole = share_won(rules, student(rules.game), games)
    print(f"student wins {whole:.1f}%. It loses so many points of that:")
    for number, saying in enumerate(load_principles(rules.game).PRINCIPLES):
        without = share_without(rules, number, games)
        if without == whole:  # `normal` keeps to it anyway, or it does not apply at this table
            against = share_won(rules, student(rules.game, None, number), games)
            print(f"{whole - against:5.1f} if reversed: {saying}", flush=True)
        else:
            print(f"{whole - without:5.1f} if left out: {saying}", flush=True)


if __name__ == "__main__":
    main()
