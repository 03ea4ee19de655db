"""Converts settings and games of stored format 1 to current fields. Format 1 never changes."""

import struct

from engine.saves.write import CHOICES, MOVES, OPTION, PLAY, RULES, SCORES, SEATS

_PRESETS = (b"badge", b"classic")
_RULES = "<6BHB"  # preset, players, sides, four numbers, seven switches as bits
_RULES_END, _SEATS_END, _PLAY_END, _HEAD_END = 9, 15, 23, 25
_TAKE, _MELD, _DISCARD = 1, 2, 3
_last_rules = [b"", b""]  # a cache of (old, converted): most logged games share their rules


def upgrade(data: bytes, is_settings: bool) -> dict[int, bytes]:
    """Return format 1 settings, or a format 1 game, as current fields by tag."""
    if data[:_RULES_END] != _last_rules[0]:
        _last_rules[:] = [data[:_RULES_END], _rules(data)]
    if is_settings:
        return {RULES: _last_rules[1], CHOICES: data[_RULES_END:]}
    players, sides = data[1], data[2]
    end = _HEAD_END + 2 * sides * struct.unpack_from("<H", data, _PLAY_END)[0]
    return {
        RULES: _last_rules[1],
        SEATS: data[_RULES_END : _RULES_END + players],
        PLAY: data[_SEATS_END:_PLAY_END] + b"\0\0",
        SCORES: data[_HEAD_END:end],
        MOVES: _moves(data, end),
    }


def _rules(data: bytes) -> bytes:
    preset, players, sides, *values, switches = struct.unpack_from(_RULES, data)
    values += [switches >> bit & 1 for bit in range(7)]
    head = bytes((players, sides, len(_PRESETS[preset]))) + _PRESETS[preset]
    return head + b"".join([struct.pack(OPTION, tag, value) for tag, value in enumerate(values)])


def _moves(data: bytes, at: int) -> bytes:
    moves = bytearray()
    while at < len(data):
        action, card, groups = data[at] & 15, data[at + 1] >> 4, data[at + 1] & 15
        moves.append(data[at])
        at += 2
        if action == _TAKE:
            moves.extend(bytes((data[at], 0)))
            at += 1
        if action in (_TAKE, _MELD, _DISCARD):
            moves.append(card if action == _DISCARD else groups)
        for _ in range(groups):
            naturals, wilds = data[at], data[at + 1]
            moves.extend(bytes((naturals & 0xF0 | wilds & 15, naturals & 15, wilds >> 4)))
            at += 2
    return bytes(moves)
