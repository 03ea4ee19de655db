"""Opening the stored file: finding the newest state, and mending the log after a cut."""

from badge.store import troubles
from badge.store.log import Log
from badge.store.open_file import attach
from badge.store.records import ANNEX, FILE_NAME, SLOTS, STATE, VERSION, slot_block
from badge.store.state import ROSTER
from badge.store.states import unpack_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from badge.store.records import Records
    from badge.store.state import Store


def open_store(store: "Store", before_creating: "Callable[[], None]") -> None:
    drive = store.drive
    try:
        if drive.size_of(FILE_NAME) is None:
            from badge.store.create_file import make_file

            if not drive.is_writable():
                store.trouble = troubles.READ_ONLY
                return
            if not make_file(drive, before_creating):
                store.trouble = troubles.FULL
                return
        found = _load(store, attach(store))
        store.trouble = found if found == troubles.NEWER else store.trouble or found
        if store.unsaved_roster and not store.is_blocked():
            from badge.store.players import Roster

            Roster(store).save()
        if store.last_result and not store.is_blocked():
            Log(store).mend()
    except OSError:
        store.trouble = troubles.BROKEN


def _load(store: "Store", records: "Records") -> str | None:
    """Returns what is wrong with the contents, if anything."""
    claims = []
    for slot in range(SLOTS):
        header = records.header(slot_block(slot), STATE)
        if header:
            version, _, sequence = header
            claims.append((sequence, version, slot))
    for sequence, version, slot in sorted(claims, reverse=True):
        state = records.read(slot_block(slot), STATE, sequence)
        if state is None:
            continue
        if version > VERSION:
            break
        store.sequence, store.slot = sequence, slot
        unpack_state(store, state, version)
        _check_roster(store, records)
        return troubles.STALE if any(claim[0] == sequence + 1 for claim in claims) else None
    if any(version > VERSION for _, version, _ in claims):
        return troubles.NEWER
    from badge.store.recover import rebuild

    rebuild(store, records)
    return troubles.REBUILT


def _check_roster(store: "Store", records: "Records") -> None:
    annexes = store.annexes  # in order, so the roster's is the first
    if annexes and annexes[0] == ROSTER and not records.read(slot_block(annexes[1]), ANNEX, ROSTER):
        from badge.store.recover import recount_players

        recount_players(store)
