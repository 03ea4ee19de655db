"""Creates the stored file on the badge, unfragmented and with as few erases as possible."""

from badge.store.records import (
    ANNEX,
    BLOCK,
    FILE_BYTES,
    FILE_NAME,
    GAME,
    RING,
    SLOTS,
    STATE,
    Records,
    log_block,
    slot_block,
)
from badge.store.state import EMPTY_STATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from badge.store.clusters import Clusters
    from badge.store.drive import Drive

# A bundle includes a blank stored file, which needs only renaming. Its name sorts last, so that it
# is copied after the small files have filled the drive's gaps.
BLANK_NAME = "zcanasta.new"
FILLER_NAME = "canasta.tmp"
LEFTOVERS = (FILLER_NAME, "canasta.new")  # a power cut can leave these; format 1 used the second
_SPARE_BYTES = 8 * 1024  # for the rounding of both files to whole clusters
_SMALL_GAPS = 32 * 1024  # as updates leave them; a larger filler costs more erases
ROOM_NEEDED = FILE_BYTES + _SPARE_BYTES


def create_file(drive: "Drive", warn: "Callable[[], None]") -> bool:
    """Create the file, or return False if there is no room.

    `warn` is called before the first write. The file gets its real name only when it is complete.
    """
    blank, clusters = drive.size_of(BLANK_NAME), drive.clusters()
    spare = clusters.free_bytes() + (blank or 0) - ROOM_NEEDED
    spare += sum(drive.size_of(name) or 0 for name in LEFTOVERS)
    if spare < 0 and blank != FILE_BYTES:
        return False
    warn()
    _remove_leftovers(drive)
    if blank != FILE_BYTES:
        _reserve_after_filler(clusters, min(spare, _SMALL_GAPS))
    for filler in (spare, spare // 2):  # at the end of the drive, or in the middle
        if filler > 0 and clusters.pieces_of(BLANK_NAME) > 1:
            clusters.reserve(BLANK_NAME, 0)
            _reserve_after_filler(clusters, filler)
    _remove_leftovers(drive)
    with drive.open(BLANK_NAME, "r+b") as file:
        clear(Records(file))
    clusters.rename(BLANK_NAME, FILE_NAME)
    drive.sync()
    return True


def _reserve_after_filler(clusters: "Clusters", filler: int) -> None:
    """Fill the gaps between other files with `filler` bytes, then reserve the stored file."""
    clusters.reserve(FILLER_NAME, filler)
    clusters.reserve(BLANK_NAME, FILE_BYTES)


def _remove_leftovers(drive: "Drive") -> None:
    for name in LEFTOVERS:
        if drive.size_of(name) is not None:
            drive.clusters().remove(name)


def clear(records: Records) -> None:
    """Write two empty states, and wipe any records left by a deleted file.

    A blank file already looks like that, so nothing is written to it.
    """
    for slot in range(SLOTS):
        block = slot_block(slot)
        if slot < 2:
            if records.read(block, STATE, slot) != EMPTY_STATE:
                records.write(block, STATE, slot, [EMPTY_STATE])
        elif records.header(block, STATE) or records.header(block, ANNEX):
            records.rewrite(block, bytes(BLOCK))
    for block in range(log_block(0, 0), log_block(RING - 1, 1) + 1):
        if records.header(block, GAME):
            records.rewrite(block, bytes(BLOCK))
