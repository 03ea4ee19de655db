"""Loads the newest state from the stored file, and repairs the log after a power cut."""

import struct

from badge.store import troubles
from badge.store.open_file import attach
from badge.store.records import ANNEX, FILE_NAME, SLOTS, STATE, VERSION, slot_block
from badge.store.state import ANNEXES, GAMES, ROSTER, SETTINGS
from engine.saves.fields import unpack_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from badge.store.records import Records
    from badge.store.state import Store

_FORMAT_1 = "<I4H"  # games logged; the lengths of settings, statistics, game and last result


def open_store(store: "Store", before_creating: "Callable[[], None]") -> None:
    """Fill the store from its file, creating that if need be. A failure sets `store.trouble`."""
    drive = store.drive
    try:
        if drive.size_of(FILE_NAME) is None:
            from badge.store.create_file import create_file

            if not drive.is_writable():
                store.trouble = troubles.READ_ONLY
                return
            if not create_file(drive, before_creating):
                store.trouble = troubles.FULL
                return
        found = _load(store, attach(store))
        store.trouble = found if found == troubles.NEWER else store.trouble or found
        if store.unsaved_roster and not store.is_blocked():
            from badge.store.players import Roster

            Roster(store).save()
        if store.last_result and not store.is_blocked():
            from badge.store.log import Log  # not above: making the file needs a small heap

            Log(store).repair()
    except OSError:
        store.trouble = troubles.BROKEN


def _load(store: "Store", records: "Records") -> str | None:
    """Load the newest undamaged state. Return what is wrong with the contents, or None."""
    headers = []
    for slot in range(SLOTS):
        header = records.header(slot_block(slot), STATE)
        if header:
            version, _, sequence = header
            headers.append((sequence, version, slot))
    for sequence, version, slot in sorted(headers, reverse=True):
        state = records.read(slot_block(slot), STATE, sequence)
        if state is None:
            continue
        if version > VERSION:
            break
        store.sequence, store.slot = sequence, slot
        _unpack_state(store, state, version)
        _check_roster(store, records)
        return troubles.STALE if any(header[0] == sequence + 1 for header in headers) else None
    if any(version > VERSION for _, version, _ in headers):
        return troubles.NEWER
    from badge.store.recover import rebuild

    rebuild(store, records)
    return troubles.REBUILT


def _check_roster(store: "Store", records: "Records") -> None:
    """Recount the players from the log if their annex is damaged."""
    annexes = store.annexes  # in order, so the roster's is the first
    if annexes and annexes[0] == ROSTER and not records.read(slot_block(annexes[1]), ANNEX, ROSTER):
        from badge.store.recover import recount_players

        recount_players(store)


def _unpack_state(store: "Store", state: bytes, version: int) -> None:
    """Read a state of any format into the store. Its parts stay in the format they have."""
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
