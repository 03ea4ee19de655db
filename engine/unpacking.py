"""Reads back what `engine/packing.py` writes. A game in play has no need of this."""

import struct

from engine import journal
from engine.game import PERSON, Game
from engine.packing import HEAD, RULES
from engine.rules import NUMBERS, PRESETS, SWITCHES, Rules
from engine.scoring import totals_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

RULES_BYTES = struct.calcsize(RULES)
TABLE_BYTES = RULES_BYTES + 6  # with the seats
_HEAD_END = RULES_BYTES + struct.calcsize(HEAD)


def unpack_rules(data: bytes) -> Rules:
    fields = struct.unpack_from(RULES, data)
    rules = Rules(PRESETS[fields[0]], fields[1], fields[2])
    for number, value in zip(NUMBERS, fields[3:]):
        rules.change(number[0], value)
    for bit, name in enumerate(SWITCHES):
        rules.change(name, bool(fields[-1] >> bit & 1))
    return rules


def unpack_game(data: bytes) -> Game:
    """Deal the hand again and replay it, which also restores what the bots remember."""
    saved = Result(data)
    game = Game(saved.rules, saved.seed, saved.seats, saved.history)
    game.seconds = saved.seconds
    game.journal.extend(data[_HEAD_END + 2 * len(saved.history) :])
    for _, move, _ in journal.read(game.journal):
        game.replay(move)
    return game


def unpack_play(data: bytes, sides: int) -> tuple[int, int, tuple[int, ...]]:
    """The seed, the seconds played, and each hand's scores."""
    _, seed, seconds, hands = struct.unpack_from(HEAD, data, RULES_BYTES)
    return seed, seconds, struct.unpack_from(b"<%dh" % (hands * sides), data, _HEAD_END)


class Result:
    """A finished game, or the part of a saved one that is finished."""

    def __init__(self, data: bytes) -> None:
        self.rules = rules = unpack_rules(data)
        self.seats = data[RULES_BYTES : RULES_BYTES + rules.players]
        self.seed, self.seconds, self.history = unpack_play(data, rules.sides)
        self.hands = len(self.history) // rules.sides
        self.totals = totals_of(self.history, rules.sides)
        self.winner = self.totals.index(max(self.totals))
        self.level = rival_level(self.seats, rules.sides)


def rival_level(seats: "Sequence[int]", sides: int) -> int:
    """The strongest bot on the other sides, or PERSON if a person was among them."""
    rivals = [kind for seat, kind in enumerate(seats) if seat % sides]
    return PERSON if PERSON in rivals else max(rivals)
