"""Games and positions for tests."""

import random
from array import array

from engine.bots import normal
from engine.game import NORMAL, PERSON, Game
from engine.position import read_position
from engine.rules import NUMBERS, PRESETS, SWITCHES, TABLES, Rules
from engine.table import OVER
from tools.players import play_out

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


def snapshot(thing):
    """Everything in an object of the engine, as plain values that compare."""
    if isinstance(thing, list | tuple):
        return [snapshot(item) for item in thing]
    if isinstance(thing, bytearray | array):
        return list(thing)
    if hasattr(thing, "__dict__"):
        return {name: snapshot(value) for name, value in vars(thing).items()}
    return thing


def deal_at(hands, pile="9", stock="4567" * 3, preset="badge", **position):
    """A position of two players, or of as many as `hands` lists."""
    rules = Rules(preset, len(hands))
    return read_position(rules, {"hands": hands, "pile": pile, "stock": stock, **position}).deal


def finished_game(seed, rules=None):
    rules = rules or Rules()
    game = Game(rules, seed, bytes([PERSON] + [NORMAL] * (rules.players - 1)))
    play_out(game, [normal.choose] * rules.players)
    game.seconds = 600 + seed
    return game
