"""Rules, games in progress and finished games as bytes. docs/storage.md gives the layouts."""

import struct

from engine.rules import NUMBERS, PRESETS, SWITCHES
from engine.scoring import totals_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game
    from engine.rules import Rules

RULES = "<6BHB"  # preset, players, sides, NUMBERS, SWITCHES as bits
HEAD = "<6sIIH"  # seats, seed, seconds, hands
MOST_LOGGED_HANDS = 75  # what fits one block of flash with three sides


def pack_rules(rules: "Rules") -> bytes:
    fields = [PRESETS.index(rules.preset), rules.players, rules.sides]
    for name, _, _ in NUMBERS:
        fields.append(getattr(rules, name))
    switches = 0
    for bit, name in enumerate(SWITCHES):
        switches |= getattr(rules, name) << bit
    return struct.pack(RULES, *fields, switches)


def pack_game(game: "Game") -> bytes:
    """The hands before this one as scores, and this one as its moves."""
    scores = game.history[: (game.hand_number - 1) * game.rules.sides]
    return _pack(game, scores) + game.journal


def pack_result(game: "Game") -> bytes:
    """Hands beyond MOST_LOGGED_HANDS are added to the last one, so that the totals hold."""
    sides = game.rules.sides
    cut = (min(game.hands_played(), MOST_LOGGED_HANDS) - 1) * sides
    scores = list(game.history[:cut]) + totals_of(game.history[cut:], sides)
    return _pack(game, [max(-32768, min(32767, score)) for score in scores])


def _pack(game: "Game", scores: "Sequence[int]") -> bytes:
    head = struct.pack(HEAD, game.seats, game.seed, game.seconds, len(scores) // game.rules.sides)
    return pack_rules(game.rules) + head + struct.pack(f"<{len(scores)}h", *scores)
