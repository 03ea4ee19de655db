"""The stored file as bytes on the desktop, read by the badge's own code."""

import io
from typing import BinaryIO

from badge.store import troubles
from badge.store.create_file import clear
from badge.store.drive import Drive
from badge.store.load_state import open_store
from badge.store.records import BLOCK, FILE_BYTES, FILE_NAME, SLOTS, Records, slot_block
from badge.store.state import Store
from tools import CommandError

ERASED = b"\xff"  # the badge writes over this without an erase


class _Copy(Drive):
    def __init__(self, data: bytes) -> None:
        super().__init__("", writable=False)
        self._data = data

    def size_of(self, _name: str) -> int:
        return len(self._data)

    def open(self, _name: str, _mode: str) -> BinaryIO:
        return io.BytesIO(self._data)


def blank_file() -> bytes:
    file = io.BytesIO(ERASED * FILE_BYTES)
    records = Records(file)
    for slot in range(SLOTS):  # so that each save costs the same from the first
        records.rewrite(slot_block(slot), bytes(BLOCK))
    clear(records)
    return file.getvalue()


def opened(data: bytes) -> Store:
    store = Store(_Copy(data))
    open_store(store, lambda: None)
    return store


def is_readable(store: Store) -> bool:
    return bool(store.sequence or store.games)


def is_unused(store: Store) -> bool:
    held = store.games or store.game or store.settings or store.annexes
    return store.trouble != troubles.NEWER and not held


def checked(data: bytes, name: object) -> Store:
    """The store in `data`, or an error that says why there is none."""
    store = opened(data)
    if store.trouble == troubles.NEWER:
        raise CommandError(f"{name} is from a newer Canasta: update this command to read it")
    if not is_readable(store):
        raise CommandError(f"{name} is not a {FILE_NAME}, or nothing in it can be read")
    return store


def at_full_size(data: bytes) -> bytes:
    """A file of the right size that holds whatever can be read in `data`."""
    if not is_readable(opened(data)):
        return blank_file()
    return data[:FILE_BYTES].ljust(FILE_BYTES, ERASED)
