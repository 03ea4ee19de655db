"""Games and positions for tests."""

import random
from array import array

from engine import games
from engine.game import Game
from engine.games import LEVELS, load_bot, presets, rules_for, rules_type
from engine.games.canasta.rules import Rules
from engine.loader import load
from engine.moves import OVER
from engine.option_checks import count_of, value_at
from engine.options import SWITCH, BaseRules
from engine.seating import NORMAL, PERSON
from tools.players import play_out

GAME_NAMES = list(dict(games.GAMES))
EVERY_PRESET = [(preset, *table) for preset in presets() for table in rules_type(preset).tables]
CANASTA_PRESETS = [each for each in EVERY_PRESET if games.game_of(each[0]) == Rules.game]


def bots_of(game):
    return [load_bot(game, level) for level in LEVELS]


BOTS = bots_of(Rules.game)


def choices(allowed):
    return [value_at(place, allowed) for place in range(count_of(allowed))]


def random_rules(dice, game=Rules.game, only=None):
    """Return a random preset and table, often with random options: all, or `only` those named."""
    preset = dice.choice(dict(games.GAMES)[game])
    rules = rules_for(preset, *dice.choice(rules_type(preset).tables))
    if dice.random() < 0.7:
        for name, allowed, _ in rules.options():
            if only is None or name in only:
                value = dice.random() < 0.5 if allowed is SWITCH else dice.choice(choices(allowed))
                rules.change(name, value)
    return rules


def random_game(seed, game=Rules.game, only=None):
    """A fresh hand at a random table, with random options and scores so far."""
    dice = random.Random(seed)
    rules = random_rules(dice, game, only)
    scores = [
        dice.randrange(-400, getattr(rules, "target", 0) or 5000, 5) for _ in range(rules.sides)
    ]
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
    if isinstance(thing, BaseRules):
        return [thing.preset, thing.players, thing.sides, thing.values()]
    if hasattr(thing, "__dict__"):
        defaults = {name: value for name, value in vars(type(thing)).items() if type(value) is int}
        state = (defaults | vars(thing)).items()
        return {name: snapshot(value) for name, value in state if name != "_journal_room"}
    return thing


def deal_at(hands, pile="9", stock="4567" * 3, preset="badge", **position):
    """A position of two players, or of as many as `hands` lists."""
    rules = rules_for(preset, len(hands))
    read_position = load(f"engine.games.{rules.game}.position").read_position
    return read_position(rules, {"hands": hands, "pile": pile, "stock": stock, **position})


def finished_game(seed, rules=None):
    rules = rules or Rules()
    game = Game(rules, seed, bytes([PERSON] + [NORMAL] * (rules.players - 1)))
    play_out(game, [load_bot(rules.game, "normal")] * rules.players)
    game.seconds = 600 + seed
    return game


def as_in(found, expected):
    """`found` without the fields that have been added since `expected` was written."""
    if isinstance(expected, dict):
        return {name: as_in(found[name], value) for name, value in expected.items()}
    if isinstance(expected, list):
        return [as_in(*pair) for pair in zip(found, expected, strict=True)]
    return found
