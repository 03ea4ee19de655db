"""Annexes: records too large to repeat in every save. Each has a slot, which the state lists.

An annex is written first, and counts only once a state that lists it is saved. So it changes
together with that state, or not at all.
"""

from badge.store.records import ANNEX, MOST_STATE_BYTES, SLOTS, slot_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from badge.store.state import Store

NO_ANNEX = -1
MOST_ANNEXES = SLOTS // 2  # the rest spread the wear of saving


def _slots_by_tag(store: "Store") -> dict[int, int]:
    return {store.annexes[at]: store.annexes[at + 1] for at in range(0, len(store.annexes), 2)}


def read_annex(store: "Store", tag: int) -> bytes | None:
    """Return the annex's contents, or None if it is missing or damaged."""
    slot, records = _slots_by_tag(store).get(tag), store.records
    try:
        return None if slot is None or not records else records.read(slot_block(slot), ANNEX, tag)
    except OSError:
        return None


def save_annex(
    store: "Store", tag: int, parts: "Sequence[bytes | bytearray]", obsolete: int = NO_ANNEX
) -> bool:
    """Write an annex, then save a state that lists it and not the annex `obsolete`.

    Return whether both writes succeeded.
    """
    slots, slot = _slots_by_tag(store), store.next_slot()
    slots.pop(obsolete, 0)
    if sum(map(len, parts)) > MOST_STATE_BYTES or (tag not in slots and len(slots) >= MOST_ANNEXES):
        raise ValueError("no room for the annex")
    if not store.write(slot_block(slot), ANNEX, tag, parts):
        return False
    slots[tag] = slot
    return _save_state_with(store, slots, store.next_slot(slot))


def drop_annex(store: "Store", tag: int) -> bool:
    """Save a state that no longer lists this annex, and return whether that succeeded."""
    slots = _slots_by_tag(store)
    slots.pop(tag, 0)
    return _save_state_with(store, slots, store.next_slot())


def _save_state_with(store: "Store", slots: dict[int, int], state_slot: int) -> bool:
    """Save a state that lists these annexes, and return whether that succeeded.

    `state_slot` must not hold an old annex, because the previous state still lists that.
    """
    before = store.annexes
    store.annexes = b"".join([bytes(pair) for pair in sorted(slots.items())])
    is_saved = store.save(state_slot)
    if not is_saved:
        store.annexes = before
    return is_saved
