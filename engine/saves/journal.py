"""A hand's moves as bytes: what a saved game stores, and what the move list shows.

docs/storage.md gives the layout. Saved games hold these bytes: never change them.
"""

from engine.events import PILE_TAKEN
from engine.moves import DISCARD, MELD, TAKE, Move, values_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.events import Event


def entry_for(seat: int, move: Move, events: "list[Event]") -> bytearray:
    """Return the journal's bytes for a move that the seat has just made."""
    entry = bytearray((seat << 4 | move.action,))
    if move.action == DISCARD:
        entry.append(move.card)
    elif move.action in (TAKE, MELD):
        if move.action == TAKE:
            entry.extend(values_of(events, PILE_TAKEN)[0].to_bytes(2, "little"))
        entry.append(len(move.groups))
        for rank, naturals, twos, jokers in move.groups:
            entry.extend(bytes((rank << 4 | jokers, naturals, twos)))
    return entry


def size_of(move: Move) -> int:
    """Return how many bytes the move's entry has."""
    return len(entry_for(0, move, [(PILE_TAKEN, 0, 0)]))


def read(journal: "bytes | bytearray") -> "Iterator[tuple[int, Move, int]]":
    """Yield each entry's seat, its move, and how many cards it took from the pile."""
    at = 0
    while at < len(journal):
        seat, move, taken = journal[at] >> 4, Move(journal[at] & 15), 0
        at += 1
        if move.action == DISCARD:
            move.card = journal[at]
            at += 1
        elif move.action in (TAKE, MELD):
            if move.action == TAKE:
                taken = journal[at] | journal[at + 1] << 8
                at += 2
            first, at = at + 1, at + 1 + 3 * journal[at]
            move.groups = [
                (journal[each] >> 4, journal[each + 1], journal[each + 2], journal[each] & 15)
                for each in range(first, at, 3)
            ]
        yield seat, move, taken
