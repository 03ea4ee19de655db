"""Reads back what `engine/saves/write.py` writes. A game in play has no need of this."""

import struct

from engine.game import ABANDONED, Game, totals_of
from engine.games import game_of, rules_for
from engine.loader import load
from engine.moves import IllegalMoveError
from engine.saves import journal
from engine.saves.fields import unpack_fields
from engine.saves.write import (
    ENDINGS,
    LARGE_SCORES,
    MARKS,
    MOVES,
    NAMES,
    OPTION,
    OUTRIGHT,
    PLAY,
    PLAY_LAYOUT,
    PLAYERS,
    RATING,
    REVIEWS,
    RULES,
    SCORES,
    SEATS,
    SHUFFLE,
    shuffle_check,
)
from engine.seating import Seating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from engine.options import BaseRules

    Fields = dict[int, bytes]

_OPTION_BYTES = 3


def fields_of(data: bytes, is_settings: bool = False) -> "Fields":
    """Return the fields of settings, a saved game or a finished one, of any format."""
    if data[0] >= RULES:
        return unpack_fields(data)
    fields: Fields = load("engine.saves.format1").upgrade(data, is_settings)
    return fields


def preset_in(rules: bytes) -> str:
    return rules[3 : 3 + rules[2]].decode()


def game_in(saved: bytes) -> str:
    """Return which game a save is of, or "" if this release does not know it."""
    return game_of(preset_in(_saved_fields(saved)[RULES]))


def _saved_fields(saved: bytes) -> "Fields":
    """Return a saved game's fields. Its moves are not copied, since a copy may find no gap."""
    whole: Any = saved if saved[0] < RULES else memoryview(saved)
    return {tag: each if tag == MOVES else bytes(each) for tag, each in fields_of(whole).items()}


def unpack_rules(data: bytes) -> "BaseRules":
    """Return the rules stored. An option that is not stored has the preset's value."""
    rules = rules_for(preset_in(data), data[0], data[1])
    options = rules.options()
    for at in range(3 + data[2], len(data), _OPTION_BYTES):
        tag, value = struct.unpack_from(OPTION, data, at)
        if tag >= len(options):
            raise ValueError("it has an option of a newer Canasta")
        rules.change_to_number(options[tag][0], value)
    return rules


def scores_in(fields: "Fields") -> tuple[int, ...]:
    if LARGE_SCORES in fields:
        return struct.unpack(b"<%di" % (len(fields[LARGE_SCORES]) // 4), fields[LARGE_SCORES])
    scores = fields.get(SCORES, b"")
    return struct.unpack(b"<%dh" % (len(scores) // 2), scores)


def unpack_game(data: bytes) -> Game:
    """Return a saved game, ready for its next move."""
    return list(unpack_in_steps(data))[-1]


def unpack_in_steps(data: bytes) -> "Iterator[Game]":
    """Deal a saved game's hand again and replay it, yielding the game before and after each move.

    Replaying also restores what the bots remember.
    Raises ValueError if the cards or the referee do not agree with what was saved.
    """
    fields = _saved_fields(data)
    seed, seconds, merged = struct.unpack(PLAY_LAYOUT, fields[PLAY])
    game = Game(unpack_rules(fields[RULES]), seed, fields[SEATS], scores_in(fields), merged)
    game.seconds, game.reviews = seconds, fields.get(REVIEWS, b"")
    _read_facts(game, fields)
    if SHUFFLE in fields and fields[SHUFFLE] != shuffle_check(game):
        raise ValueError("the cards come out differently")
    yield game
    try:
        for seat, move, _ in journal.read(fields.get(MOVES, b"")):
            if seat != game.deal.table.turn:
                raise ValueError("a move is out of turn")
            game.play(move)
            yield game
    except (IllegalMoveError, IndexError) as error:
        raise ValueError(f"a move is refused: {error}") from None


def _read_facts(game: "Game | Result", fields: "Fields") -> None:
    game.players, game.names = fields.get(PLAYERS, b""), fields.get(NAMES, b"")
    game.marks, game.endings = sum(fields.get(MARKS, b"")), fields.get(ENDINGS, b"")


class Result:
    """A finished or abandoned game. Only `rules` needs its game to be known."""

    def __init__(self, data: bytes) -> None:
        fields = fields_of(data)
        self._rules = rules = fields[RULES]
        self.seating = Seating(rules[0], rules[1])
        self.seats = fields[SEATS]
        self.seed, self.seconds, merged = struct.unpack(PLAY_LAYOUT, fields[PLAY])
        self.history = scores_in(fields)
        self.hands: int = len(self.history) // self.seating.sides + merged
        self.totals = totals_of(self.history, self.seating.sides)
        self.players = self.names = self.endings = b""
        self.marks = 0
        _read_facts(self, fields)
        self.rating = int.from_bytes(fields.get(RATING, b""), "little")  # after it; 0 if unrated
        self.abandoned = bool(self.marks & ABANDONED)
        first = 1 if self.abandoned else 0  # whoever gives a game up has lost it
        self.winner = self.totals.index(max(self.totals[first:]), first)
        self.winner = fields.get(OUTRIGHT, (self.winner,))[0]
        self.game = game_of(preset_in(rules))
        self.level = self.seating.rival_kind(self.seats)

    def rules(self) -> "BaseRules":
        return unpack_rules(self._rules)
