"""Replaces a badge's stored file where it lies, so that it stays in one piece.

An interruption leaves the old contents, the new ones, or a file that is marked as an unfinished
restore. docs/scores.md gives the reasoning.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from badge.store.records import BLOCK, SLOTS, slot_block
from tools import restore_marker, stored
from tools.drive.writing import verify
from tools.files import read_afresh


def overwrite(path: Path, new: bytes, backup: Path) -> None:
    """Write `new`, the contents of `backup`, over the stored file of the same size at `path`."""
    old, marker = read_afresh(path), restore_marker.block_for(backup)
    # A marker left by an earlier attempt may be all that guards a mixed file, so it stays.
    earlier = list(restore_marker.find(old))
    first = earlier[0] if earlier else _slot_furthest_from(_needed_slots(old))
    last = _slot_furthest_from([*_needed_slots(new), first])
    marked = _with_block(new, last, marker)
    first_marker = old[slot_block(first) * BLOCK :][:BLOCK] if earlier else marker
    # The second marker also pushes the first out of the badge's one-sector write cache.
    old_marked = _with_block(old, first, first_marker)
    old_marked_twice = _with_block(old_marked, last, marker)
    _write_stages(
        path, old, [old_marked, old_marked_twice, _with_block(marked, first, first_marker), marked]
    )
    verify(path.parent, {path.name: marked})  # a copy that went wrong keeps its marker
    _write_stages(path, marked, [new])


def _needed_slots(data: bytes) -> list[int]:
    """Return the slots that hold a stored file's newest state and its annexes."""
    store = stored.opened(data)
    return [store.slot, *store.annexes[1::2]]


def _slot_furthest_from(slots: Iterable[int]) -> int:
    """Choose a slot well away from these, and from the log and the file's start.

    A computer may write a whole 4 KB page for one block, which can erase the next slot's sector.
    """
    avoided = {-1, *slots, SLOTS}
    return max(range(SLOTS), key=lambda slot: min(abs(slot - other) for other in avoided))


def _with_block(data: bytes, slot: int, block: bytes) -> bytes:
    """Return a stored file with the first block of one slot replaced."""
    start = slot_block(slot) * BLOCK
    return data[:start] + block + data[start + BLOCK :]


def _write_stages(path: Path, current: bytes, stages: list[bytes]) -> None:
    """Give the file each of these contents in turn, writing only the blocks that change.

    Each stage reaches the drive before the next begins, however the computer delays its writes.
    """
    with path.open("r+b") as file:
        for stage in stages:
            for start in range(0, len(stage), BLOCK):
                block = stage[start : start + BLOCK]
                if block != current[start : start + BLOCK]:
                    file.seek(start)
                    file.write(block)
            file.flush()
            os.fsync(file.fileno())
            current = stage
