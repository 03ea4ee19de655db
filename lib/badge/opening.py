"""Opening the stored file: making it on first start, and mending it after a cut."""

from badge import troubles
from badge.log import COPIES, Log
from badge.records import (
    BLOCK,
    FILE_BYTES,
    FILE_NAME,
    GAME,
    RING,
    SLOTS,
    STATE,
    VERSION,
    Records,
    log_block,
    slot_block,
)
from badge.statistics import Statistics
from badge.store import EMPTY_STATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from badge.drive import Drive
    from badge.store import Store

UNFINISHED_NAME = "canasta.new"
FILLER_NAME = "canasta.tmp"
_SPARE_BYTES = 8 * 1024  # for the rounding of both files to whole clusters
ROOM_NEEDED = FILE_BYTES + _SPARE_BYTES


def open_store(store: "Store", before_creating: "Callable[[], None]") -> None:
    drive = store.drive
    writable = drive.is_writable()
    try:
        if drive.size_of(FILE_NAME) is None:
            if not writable:
                store.trouble = troubles.READ_ONLY
                return
            if not _create(drive, before_creating):
                store.trouble = troubles.FULL
                return
        # Never closed or flushed: that would erase the sector with the folder's listing.
        store.records = Records(drive.open(FILE_NAME, "r+b" if writable else "rb"))
        _load(store, store.records)
        if store.trouble == troubles.NEWER:
            return
        if drive.size_of(FILE_NAME) != FILE_BYTES:
            store.trouble = troubles.BROKEN
        elif not writable:
            store.trouble = troubles.READ_ONLY
        elif store.last_result:
            Log(store).mend()
    except OSError:
        store.trouble = troubles.BROKEN


def _create(drive: "Drive", warn: "Callable[[], None]") -> bool:
    """False if there is no room. The file gets its real name only when it is complete."""
    names = [name for name in (UNFINISHED_NAME, FILLER_NAME) if drive.size_of(name) is not None]
    if not names and drive.free_bytes() < ROOM_NEEDED:
        return False
    warn()
    for name in names:
        drive.remove(name)
    filler = drive.free_bytes() - ROOM_NEEDED
    if filler < 0:
        return False
    # The filler takes the gaps between other files, so that ours lies in one piece at the end.
    drive.reserve(FILLER_NAME, filler)
    drive.reserve(UNFINISHED_NAME, FILE_BYTES)
    with drive.open(UNFINISHED_NAME, "r+b") as file:
        records = Records(file)
        for slot in range(SLOTS):
            if records.header(slot_block(slot), STATE):  # left by a file that was here before
                file.seek(slot_block(slot) * BLOCK)
                file.write(bytes(BLOCK))
        records.write(slot_block(0), STATE, 0, [EMPTY_STATE])
        records.write(slot_block(1), STATE, 1, [EMPTY_STATE])
    drive.remove(FILLER_NAME)
    drive.rename(UNFINISHED_NAME, FILE_NAME)
    drive.sync()
    return True


def _load(store: "Store", records: Records) -> None:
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
        store.sequence = sequence
        store.unpack(state)
        following = records.header(slot_block(sequence + 1), STATE)
        if following and following[2] == sequence + 1:
            store.trouble = troubles.STALE
        return
    if any(version > VERSION for _, version, _ in claims):
        store.trouble = troubles.NEWER
    else:
        _rebuild(store, records)


def _rebuild(store: "Store", records: Records) -> None:
    """With every state lost, the log still says which games there were."""
    store.trouble = troubles.REBUILT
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
