"""Rules, games in progress and finished games as bytes. docs/storage.md gives the layouts."""

import struct

from engine import journal
from engine.game import Game
from engine.rules import NUMBERS, PRESETS, SWITCHES, Rules
from engine.scoring import totals_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_RULES = "<6BHB"  # preset, players, sides, NUMBERS, SWITCHES as bits
RULES_BYTES = struct.calcsize(_RULES)
_HEAD = "<6sIIH"  # seats, seed, seconds, hands
_HEAD_END = RULES_BYTES + struct.calcsize(_HEAD)
MOST_LOGGED_HANDS = 75  # what fits one block of flash with three sides


def pack_rules(rules: Rules) -> bytes:
    fields = [PRESETS.index(rules.preset), rules.players, rules.sides]
    fields += [getattr(rules, number[0]) for number in NUMBERS]
    fields.append(sum(getattr(rules, name) << bit for bit, name in enumerate(SWITCHES)))
    return struct.pack(_RULES, *fields)


def unpack_rules(data: bytes) -> Rules:
    fields = struct.unpack_from(_RULES, data)
    rules = Rules(PRESETS[fields[0]], fields[1], fields[2])
    for number, value in zip(NUMBERS, fields[3:]):
        rules.change(number[0], value)
    for bit, name in enumerate(SWITCHES):
        rules.change(name, bool(fields[-1] >> bit & 1))
    return rules


def pack_game(game: Game) -> bytes:
    """The hands before this one as scores, and this one as its moves."""
    scores = game.history[: (game.hand_number - 1) * game.rules.sides]
    return _pack(game, scores) + game.journal


def unpack_game(data: bytes) -> Game:
    """Deal the hand again and replay it, which also restores what the bots remember."""
    saved = Result(data)
    game = Game(saved.rules, saved.seed, saved.seats, saved.history)
    game.seconds = saved.seconds
    game.journal.extend(data[_HEAD_END + 2 * len(saved.history) :])
    for _, move, _ in journal.read(game.journal):
        game.replay(move)
    return game


def pack_result(game: Game) -> bytes:
    """Hands beyond MOST_LOGGED_HANDS are added to the last one, so that the totals hold."""
    sides = game.rules.sides
    cut = (min(game.hands_played(), MOST_LOGGED_HANDS) - 1) * sides
    scores = list(game.history[:cut]) + totals_of(game.history[cut:], sides)
    return _pack(game, [max(-32768, min(32767, score)) for score in scores])


def _pack(game: Game, scores: "Sequence[int]") -> bytes:
    head = struct.pack(_HEAD, game.seats, game.seed, game.seconds, len(scores) // game.rules.sides)
    return pack_rules(game.rules) + head + struct.pack(f"<{len(scores)}h", *scores)


class Result:
    """A finished game, or the part of a saved one that is finished."""

    def __init__(self, data: bytes) -> None:
        self.rules = rules = unpack_rules(data)
        seats, self.seed, self.seconds, self.hands = struct.unpack_from(_HEAD, data, RULES_BYTES)
        self.seats: bytes = seats[: rules.players]
        self.history = struct.unpack_from(f"<{self.hands * rules.sides}h", data, _HEAD_END)
        self.totals = totals_of(self.history, rules.sides)
        self.winner = self.totals.index(max(self.totals))

    def rival_level(self) -> int:
        """The strongest kind of player on the other sides."""
        return max(kind for seat, kind in enumerate(self.seats) if seat % self.rules.sides)
