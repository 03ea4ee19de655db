"""Reads and describes a copy of the stored file on the desktop, using the badge's own code."""

import io
from typing import BinaryIO

from badge.store import troubles
from badge.store.create_file import clear
from badge.store.drive import Drive
from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.records import BLOCK, FILE_BYTES, FILE_NAME, SLOTS, Records, slot_block
from badge.store.state import Store
from tools import CommandError, restore_marker

ERASED = b"\xff"  # the badge writes over this without an erase


class _DriveInMemory(Drive):
    """A read-only drive on which every name opens the same bytes."""

    def __init__(self, data: bytes) -> None:
        super().__init__("", writable=False)
        self._data = data

    def size_of(self, _name: str) -> int:
        return len(self._data)

    def open(self, _name: str, _mode: str) -> BinaryIO:
        return io.BytesIO(self._data)


def blank_file() -> bytes:
    """Return the bytes of a stored file in which nothing has been saved."""
    file = io.BytesIO(ERASED * FILE_BYTES)
    records = Records(file)
    for slot in range(SLOTS):  # so that the first saves take as long as later ones
        records.rewrite(slot_block(slot), bytes(BLOCK))
    clear(records)
    return file.getvalue()


def opened(data: bytes) -> Store:
    """Load these bytes as the badge would. The store's `trouble` says what is wrong with them."""
    store = Store(_DriveInMemory(data))
    open_store(store, lambda: None)
    return store


def is_readable(store: Store) -> bool:
    """Return whether a state or a logged game was found in the file."""
    return bool(store.sequence or store.games)


def is_unused(store: Store) -> bool:
    """Return whether the file holds no games, settings or players."""
    held = store.games or store.game or store.settings or store.annexes
    return store.trouble != troubles.NEWER and not held


def check_restore_finished(data: bytes, name: object) -> None:
    """Raise CommandError, with the remedy, if a restore to this file was interrupted."""
    for backup in restore_marker.find(data).values():
        raise CommandError(
            f"{name} holds an unfinished restore of {backup}. Nothing is lost: run "
            "`canasta restore` again to finish it. `canasta restore --list` also shows the "
            "copy of what was there before."
        )


def checked(data: bytes, name: object) -> Store:
    """Load these bytes and return the store, or raise CommandError saying why they are unusable."""
    check_restore_finished(data, name)
    store = opened(data)
    if store.trouble == troubles.NEWER:
        raise CommandError(f"{name} is from a newer Canasta: update this command to read it")
    if not is_readable(store):
        raise CommandError(f"{name} is not a {FILE_NAME}, or nothing in it can be read")
    return store


def at_full_size(data: bytes) -> bytes:
    """Pad or cut a stored file to the right size. One with nothing readable becomes a blank."""
    if not is_readable(opened(data)):
        return blank_file()
    return data[:FILE_BYTES].ljust(FILE_BYTES, ERASED)


def is_badly_damaged(data: bytes) -> bool:
    """Return whether a stored file is cut short, unreadable, or missing most of its games."""
    store = opened(data)
    if store.trouble == troubles.NEWER:
        return False
    is_cut = len(data) < FILE_BYTES or not is_readable(store)
    return is_cut or 2 * _count_lost_games(store) > len(Log(store).numbers())


def describe(data: bytes) -> str:
    """Return a phrase for what a stored file holds, such as "2 finished games"."""
    store = opened(data)
    if restore_marker.find(data):
        return "an unfinished restore"
    if store.trouble == troubles.NEWER:
        return "from a newer Canasta"
    if not is_readable(store):
        return f"not a readable {FILE_NAME}"
    text = f"{store.games} finished game{'s' * (store.games != 1)}"
    if in_progress := bool(store.game) + len(store.paused_games()):
        spelt = {1: "one", 2: "two", 3: "three"}.get(in_progress, in_progress)
        text += f" and {spelt} in progress"
    if lost := _count_lost_games(store):
        text += f"; {lost} cannot be read"
    return text


def _count_lost_games(store: Store) -> int:
    log = Log(store)
    return sum(not log.record(number) for number in log.numbers())
