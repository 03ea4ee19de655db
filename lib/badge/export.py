"""The log as the lines of the serial protocol (docs/scores.md). An empty line is a pause.

All is in bytes, and few objects are made: a string is looked up among all names.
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

# SCORES is frozen at what the first release's command can read.
_FIRST_PRESETS = (b"badge", b"classic")
_FIRST_OPTIONS = "<" + "BH" * 11
_COUNTED_AT_ONCE = 8


def record_lines(log: "Log", tag: bytes) -> "Iterator[bytes]":
    numbers = log.numbers()
    yield b"BEGIN %d" % len(numbers) + tag
    for number in numbers:
        record = log.record(number)
        yield b"RECORD %d " % number + b2a_base64(record)[:-1] if record else b"DAMAGED %d" % number
    yield b"END"


def score_lines(log: "Log", tag: bytes) -> "Iterator[bytes]":
    numbers = log.numbers()
    listed = bytearray(len(numbers))
    for place, number in enumerate(numbers):
        record = log.record(number)
        listed[place] = not record or _is_of_the_first_kind(fields_of(record))
        if not place % _COUNTED_AT_ONCE:
            yield b""
    yield b"BEGIN %d" % sum(listed) + tag
    for number, wanted in zip(numbers, listed):
        if wanted:
            record = log.record(number)
            yield _game_line(number, fields_of(record)) if record else b"DAMAGED %d" % number
    yield b"END"


def _is_of_the_first_kind(fields: dict[int, bytes]) -> bool:
    return _preset(fields[RULES]) in _FIRST_PRESETS and not sum(fields.get(MARKS, b"")) & ABANDONED


def _game_line(number: int, fields: dict[int, bytes]) -> bytes:
    rules = fields[RULES]
    options = struct.unpack_from(_FIRST_OPTIONS, rules, 3 + rules[2])
    table = [rules[0], rules[1]] + [options[at] for at in range(1, len(options), 2)]
    seats = [nearest_named(kind) for kind in fields[SEATS]]
    seed, seconds, _ = struct.unpack(PLAY_LAYOUT, fields[PLAY])
    head = b"GAME %d %d %d" % (number, seed, seconds)
    lists = _listed(table), _listed(seats), _listed(scores_in(fields))
    return b" ".join((head, _preset(rules)) + lists)


def _preset(rules: bytes) -> bytes:
    return rules[3 : 3 + rules[2]]


def _listed(numbers: "Sequence[int]") -> bytes:
    return (b",%d" * len(numbers) % tuple(numbers))[1:]
