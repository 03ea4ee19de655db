"""Shares the RAM between Python's heap and the flash driver, before the game is loaded.

The driver takes a 4 KB cache at its first erase, from RAM that the heap has not grown over.
Without one, every save would also erase the flash's last sector.
"""

import gc

from badge.store.open_file import attach
from badge.store.records import ANNEX, BLOCK, SLOTS, STATE, VERSION, slot_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from badge.store.state import Store

_NAMES_A_COLLECTION = 64
_STEP, _WORD = 2048, 4
_ERASED = b"\xff\xff\xff\xff"
_TWO_BLOCKS = (None,) * 8  # a part of the heap with only one block in use counts as empty


def intern_names(path: str) -> None:
    """Intern the names that the bundler has listed. Later, they would fragment the heap."""
    with open(path, "rb") as file:
        for count, line in enumerate(file):
            # bundle-safe: this only interns the name
            hasattr(gc, line[:-1].decode())
            if not count % _NAMES_A_COLLECTION:  # or they would be scattered among these lines
                gc.collect()


def grow_heap() -> list[None]:
    """Grow the heap over the rest of the RAM, and return a list that must be kept to hold it.

    Left to itself, the heap grows only when it is full, and until then collects garbage very often.
    The firmware gives a part of the heap back as soon as no object lives in it.
    """
    heap: Any = gc
    for size in range(heap.mem_free() * 15 // 16, 0, -_STEP):
        try:
            anchor = [None] * (size // _WORD)
        except MemoryError:
            continue
        anchor.clear()
        anchor.extend(_TWO_BLOCKS)
        return anchor
    return []


def claim_flash_cache(store: "Store") -> bool:
    """Make the flash driver take its cache, by rewriting the oldest saved state unchanged.

    Return False if the stored file is not fit to be written yet.
    """
    try:
        records = attach(store)
        ages = []
        for slot in range(SLOTS):
            header = records.header(slot_block(slot), STATE)
            if store.trouble or (header and header[0] > VERSION):
                return False
            if not records.header(slot_block(slot), ANNEX):
                ages.append((header[2] if header else -1, slot))
        block = slot_block(min(ages)[1])
        if records.header(block, _ERASED):  # blank flash needs no erase, so fill it first
            records.rewrite(block, bytes(BLOCK))
        records.rewrite(block)
        store.drive.sync()
    except OSError:
        store.trouble = None  # `open_store` will make the file, or say what is wrong
        return False
    return True
