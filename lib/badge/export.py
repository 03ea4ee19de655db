"""The log as the lines of the serial protocol's SCORES (docs/scores.md)."""

from engine.rules import OPTIONS
from engine.unpacking import TABLE_BYTES, Result, unpack_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from badge.log import Log


def game_lines(log: "Log", numbers: range) -> "Iterator[bytes]":
    """In bytes, and with few objects made: a string is looked up among all names."""
    table, about = b"", b""
    for number in numbers:
        record = log.record(number)
        if not record:
            yield b"DAMAGED %d" % number
            continue
        if record[:TABLE_BYTES] != table:  # most games are played like the one before
            table, result = record[:TABLE_BYTES], Result(record)
            rules = result.rules
            options = [rules.players, rules.sides] + [getattr(rules, name) for name in OPTIONS]
            about = b" ".join((rules.preset.encode(), _listed(options), _listed(result.seats)))
        seed, seconds, history = unpack_play(record, rules.sides)
        yield b"GAME %d %d %d " % (number, seed, seconds) + about + b" " + _listed(history)


def _listed(numbers: "Sequence[int]") -> bytes:
    return (b",%d" * len(numbers) % tuple(numbers))[1:]
