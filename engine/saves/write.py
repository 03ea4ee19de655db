"""Rules, games in progress and finished games as bytes. docs/storage.md gives the layouts."""

import struct
from binascii import crc32

from engine.game import totals_of
from engine.saves.fields import HEAD_BYTES, field_head, pack_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game
    from engine.options import BaseRules

# Tags. They start at 2, because data that begins with 0 or 1 is in format 1.
RULES, CHOICES, SEATS, PLAY, SCORES, LARGE_SCORES, SHUFFLE, MOVES = range(2, 10)
PLAYERS, NAMES, MARKS, ENDINGS, REVIEWS, RATING, OUTRIGHT = range(10, 17)
KEPT_RULES = 32  # in the settings, plus a game's number: its house rules while another is chosen
OPTION = "<BH"  # tag, value
PLAY_LAYOUT = "<IIH"  # seed, seconds, hands merged
MOST_RESULT_BYTES = 496  # a block of flash, less the record's header and checksum
MOST_SCORE_BYTES = 300


def pack_rules(rules: "BaseRules", is_brief: bool = False) -> bytes:
    """Return the table, the preset and the options as bytes. If brief, only changed options."""
    changed = rules.house_rules()
    packed = bytes((rules.players, rules.sides, len(rules.preset))) + rules.preset.encode()
    for tag, (name, value) in enumerate(rules.values()):
        if name in changed or (tag < rules.always_stored and not is_brief):
            packed += struct.pack(OPTION, tag, int(value))
    return packed


def pack_game(game: "Game") -> bytes:
    """Return a game in progress as bytes."""
    return pack_up_to_moves(game) + game.journal


def pack_up_to_moves(game: "Game") -> bytes:
    """Return a game in progress as bytes, without this hand's journal, which must follow them."""
    before = game.history[: (game.hand_number - 1 - game.merged) * game.rules.sides]
    more = (SHUFFLE, shuffle_check(game)), (REVIEWS, game.reviews), (ENDINGS, game.endings)
    return _pack(game, before, *more) + field_head(MOVES, len(game.journal)) * bool(game.journal)


def pack_result(game: "Game", rating: int = 0) -> bytes:
    """Return a finished game as bytes. A very long one keeps only the hand endings that fit."""
    outright = game.deal.table.outright
    packed = _pack(
        game,
        game.history,
        (RATING, struct.pack("<H", rating) if rating else b""),
        (OUTRIGHT, b"" if outright is None else bytes((outright,))),
    )
    room = max(0, MOST_RESULT_BYTES - len(packed) - HEAD_BYTES)
    return packed + pack_fields((ENDINGS, game.endings[:room]))


def shuffle_check(game: "Game") -> bytes:
    """Return a checksum of the hand's shuffle, to show that a resumed game has the same cards."""
    return struct.pack("<I", crc32(game.deal.stock))


def _pack(game: "Game", scores: "Sequence[int]", *more: "tuple[int, bytes | bytearray]") -> bytes:
    sides = game.rules.sides
    tag, kind, kept = SCORES, "h", _merged(scores, sides, 2)
    if kept and max(max(kept), -min(kept)) > 32767:
        tag, kind, kept = LARGE_SCORES, "i", _merged(scores, sides, 4)
    merged = game.merged + (len(scores) - len(kept)) // sides
    return pack_fields(
        (RULES, pack_rules(game.rules)),
        (SEATS, game.seats),
        (PLAY, struct.pack(PLAY_LAYOUT, game.seed, game.seconds, merged)),
        (tag, struct.pack(f"<{len(kept)}{kind}", *kept)),
        (PLAYERS, game.players),
        (NAMES, game.names),
        (MARKS, bytes((game.marks,)) if game.marks else b""),
        *more,
    )


def _merged(scores: "Sequence[int]", sides: int, width: int) -> "Sequence[int]":
    """Add the scores of the hands that do not fit to the last that does, so the totals hold."""
    if len(scores) * width <= MOST_SCORE_BYTES:
        return scores
    cut = (MOST_SCORE_BYTES // width // sides - 1) * sides
    return list(scores[:cut]) + totals_of(scores[cut:], sides)
