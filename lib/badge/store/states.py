"""Reading a state of any format into the store. Only start-up needs this."""

import struct

from badge.store.state import ANNEXES, GAMES, SETTINGS
from engine.saves.fields import unpack_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.state import Store

_FORMAT_1 = "<I4H"  # games logged; the lengths of settings, statistics, game and last result


def unpack_state(store: "Store", state: bytes, version: int) -> None:
    """The parts of a format 1 state stay as they are: each says which format it has."""
    fields = unpack_fields(state) if version > 1 else _fields_of_format_1(state)
    store.games = struct.unpack("<I", fields.pop(GAMES))[0]
    store.settings, store.statistics, store.game, store.last_result, store.annexes = (
        fields.pop(tag, b"") for tag in range(SETTINGS, ANNEXES + 1)
    )
    store.unknown_fields = sorted(fields.items())


def _fields_of_format_1(state: bytes) -> dict[int, bytes]:
    fields, at = {GAMES: state[:4]}, struct.calcsize(_FORMAT_1)
    for tag, length in enumerate(struct.unpack_from(_FORMAT_1, state)[1:], SETTINGS):
        fields[tag], at = state[at : at + length], at + length
    return fields
