"""Opening the stored file: finding the newest state, and mending the log after a cut."""

from badge import troubles
from badge.attaching import attach
from badge.log import COPIES, Log
from badge.records import FILE_NAME, GAME, RING, SLOTS, STATE, VERSION, log_block, slot_block
from badge.states import unpack_state
from badge.statistics import Statistics

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from badge.records import Records
    from badge.store import Store


def open_store(store: "Store", before_creating: "Callable[[], None]") -> None:
    drive = store.drive
    try:
        if drive.size_of(FILE_NAME) is None:
            from badge.making import make_file

            if not drive.is_writable():
                store.trouble = troubles.READ_ONLY
                return
            if not make_file(drive, before_creating):
                store.trouble = troubles.FULL
                return
        found = _load(store, attach(store))
        store.trouble = found if found == troubles.NEWER else store.trouble or found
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
        return troubles.STALE if any(claim[0] == sequence + 1 for claim in claims) else None
    if any(version > VERSION for _, version, _ in claims):
        return troubles.NEWER
    _rebuild(store, records)
    return troubles.REBUILT


def _rebuild(store: "Store", records: "Records") -> None:
    """With every state lost, the log still says which games there were."""
    log = Log(store)
    for copy in COPIES:
        for place in range(RING):
            header = records.header(log_block(place, copy), GAME)
            if header and header[2] > store.games and log.read_copy(header[2], copy):
                store.games = header[2]
    statistics = Statistics(b"")
    for number in log.numbers():
        result = log.result(number)
        if result:
            statistics.add(result)
    store.statistics = statistics.pack()
