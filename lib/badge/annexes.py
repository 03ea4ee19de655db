"""Records too large to ride in every save: each has a slot of its own, which the state names.

An annex is written first, and counts only once the state that names it is saved. So it changes
together with that state, or not at all.
"""

from badge.records import ANNEX, MOST_STATE_BYTES, SLOTS, slot_block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store import Store

MOST_ANNEXES = SLOTS // 2  # the rest spread the wear of saving


def _slots_by_tag(store: "Store") -> dict[int, int]:
    return {store.annexes[at]: store.annexes[at + 1] for at in range(0, len(store.annexes), 2)}


def read_annex(store: "Store", tag: int) -> bytes | None:
    """None if there is none, or it is damaged."""
    slot, records = _slots_by_tag(store).get(tag), store.records
    try:
        return None if slot is None or not records else records.read(slot_block(slot), ANNEX, tag)
    except OSError:
        return None


def save_annex(store: "Store", tag: int, data: bytes) -> bool:
    """Write it, and save the state."""
    slots, before, slot = _slots_by_tag(store), store.annexes, store.next_slot()
    if len(data) > MOST_STATE_BYTES or (tag not in slots and len(slots) >= MOST_ANNEXES):
        raise ValueError("no room for the annex")
    if not store.write(slot_block(slot), ANNEX, tag, [data]):
        return False
    state_slot = store.next_slot(slot)  # not where the old annex is: the last state names that
    slots[tag] = slot
    store.annexes = b"".join([bytes(pair) for pair in sorted(slots.items())])
    if not store.save(state_slot):
        store.annexes = before
    return store.annexes is not before
