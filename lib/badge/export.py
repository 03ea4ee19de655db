"""Turns the log of games into the lines of the serial protocol (docs/scores.md).

It works in bytes, because the firmware looks every new string up among its interned names.
"""

import struct
from binascii import b2a_base64

from engine.game import ABANDONED
from engine.saves.read import fields_of, scores_in
from engine.saves.write import MARKS, PLAY, PLAY_LAYOUT, RULES, SEATS
from engine.seating import nearest_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from badge.store.log import Log

# SCORES never gains a preset or an option, so that every program written for it can read it.
_SCORES_PRESETS = (b"badge", b"classic")
_SCORES_OPTIONS = "<" + "BH" * 11
# Nor does RECORDS. These are its presets, each with the number of options that it has.
_RECORDS_OPTIONS = {
    b"badge": 11,
    b"classic": 11,
    b"hand-and-foot": 10,
    b"hand-and-foot-family": 10,
    b"modern": 7,
}
_MOST_DEALS = 4  # in RECORDS, for Hand and Foot, whose second option this is
_OPTION_BYTES = 3
_COUNTED_AT_ONCE = 8


def reply_lines(verb: bytes, log: "Log", tag: bytes) -> "Iterator[bytes]":
    """Yield the reply to LOG, RECORDS or SCORES.

    An empty line is not sent, and lets the game read its buttons.
    """
    numbers = log.numbers()
    listed = bytearray(b"\1" * len(numbers))
    for place, number in enumerate(() if verb == b"LOG" else numbers):
        record = log.record(number)
        listed[place] = not record or _belongs_in(verb, fields_of(record))
        if not place % _COUNTED_AT_ONCE:
            yield b""
    yield b"BEGIN %d" % sum(listed) + tag
    for number, wanted in zip(numbers, listed):
        record = log.record(number) if wanted else None
        if record and verb == b"SCORES":
            yield _game_line(number, fields_of(record))
        elif record:
            yield b"RECORD %d " % number + b2a_base64(record)[:-1]
        elif wanted:
            yield b"DAMAGED %d" % number
    yield b"END"


def _belongs_in(verb: bytes, fields: dict[int, bytes]) -> bool:
    """Return whether the programs that were written for SCORES, or RECORDS, can read a game."""
    rules = fields[RULES]
    preset, options = _preset(rules), rules[3 + rules[2] :]
    if len(options) > _OPTION_BYTES * _RECORDS_OPTIONS.get(preset, 0):
        return False
    if verb == b"SCORES":
        return preset in _SCORES_PRESETS and not sum(fields.get(MARKS, b"")) & ABANDONED
    return not (preset.startswith(b"hand") and options[_OPTION_BYTES + 1] > _MOST_DEALS)


def _game_line(number: int, fields: dict[int, bytes]) -> bytes:
    """Return the GAME line for a logged game's fields."""
    rules = fields[RULES]
    options = struct.unpack_from(_SCORES_OPTIONS, rules, 3 + rules[2])
    table = [rules[0], rules[1]] + [options[at] for at in range(1, len(options), 2)]
    seats = [nearest_named(kind) for kind in fields[SEATS]]
    seed, seconds, _ = struct.unpack(PLAY_LAYOUT, fields[PLAY])
    head = b"GAME %d %d %d" % (number, seed, seconds)
    lists = _listed(table), _listed(seats), _listed(scores_in(fields))
    return b" ".join((head, _preset(rules)) + lists)


def _preset(rules: bytes) -> bytes:
    """Return the preset's name from a game's stored rules."""
    return rules[3 : 3 + rules[2]]


def _listed(numbers: "Sequence[int]") -> bytes:
    """Return the numbers with commas between them."""
    return (b",%d" * len(numbers) % tuple(numbers))[1:]
