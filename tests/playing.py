"""Games and positions for tests."""

import random

from engine.game import Game
from engine.rules import NUMBERS, PRESETS, SWITCHES, TABLES, Rules
from engine.table import OVER

EVERY_PRESET = [(preset, *table) for preset in PRESETS for table in TABLES]


def random_rules(dice):
    rules = Rules(dice.choice(PRESETS), *dice.choice(TABLES))
    if dice.random() < 0.7:
        for name, lowest, highest in NUMBERS:
            rules.change(name, dice.randint(lowest, highest))
        for name in SWITCHES:
            rules.change(name, dice.random() < 0.5)
    return rules


def random_game(seed):
    """A fresh hand at a random table, with random options and scores so far."""
    dice = random.Random(seed)
    rules = random_rules(dice)
    scores = [dice.randrange(-400, rules.target, 5) for _ in range(rules.sides)]
    return Game(rules, seed, bytes(rules.players), scores)


def moves_of(game, bots):
    """Yield each move of the hand just before it is played. Seats take `bots` in rotation."""
    table = game.deal.table
    while table.phase != OVER:
        move = bots[table.turn % len(bots)](game.deal.view())
        yield move
        game.play(move)
