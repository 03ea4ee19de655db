"""Opens the stored file, for writing only when that is safe."""

from badge.store import troubles
from badge.store.records import FILE_BYTES, FILE_NAME, Records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.state import Store


def attach(store: "Store") -> Records:
    """Open the file if it is not open yet, and return its records.

    It is never closed or flushed, because that would erase the sector that lists the folder.
    """
    if store.records:
        return store.records
    drive, mode = store.drive, "rb"
    if drive.size_of(FILE_NAME) != FILE_BYTES:
        store.trouble = troubles.BROKEN  # open for writing, even a seek past its end would grow it
    elif not drive.is_writable():
        store.trouble = troubles.READ_ONLY
    else:
        mode = "r+b"
        if drive.clusters().pieces_of(FILE_NAME) > 1:
            store.trouble = troubles.SCATTERED
    try:
        file = drive.open(FILE_NAME, mode)
    except OSError:  # it may be marked read-only
        store.trouble = troubles.BROKEN
        file = drive.open(FILE_NAME, "rb")
    store.records = Records(file)
    return store.records
