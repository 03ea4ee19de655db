"""A hand's moves as bytes: what a saved game stores, and what the move list shows.

An entry is `seat << 4 | action`, then `card << 4 | number of groups`, where the card is the
one discarded or the top of the pile taken. A take adds the size of the pile. Each group is
`rank << 4 | naturals`, `twos << 4 | jokers`. Saved games hold these bytes: never change them.
"""

from engine.moves import TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.table import Table


def entry_for(table: "Table", move: Move) -> bytearray:
    """The entry for a move that is about to be made at `table`."""
    taking = move.action == TAKE
    card = table.top if taking else move.card
    entry = bytearray((table.turn << 4 | move.action, card << 4 | len(move.groups)))
    if taking:
        entry.append(table.pile_size)
    for rank, naturals, twos, jokers in move.groups:
        entry.append(rank << 4 | naturals)
        entry.append(twos << 4 | jokers)
    return entry


def read(journal: "bytes | bytearray") -> "Iterator[tuple[int, Move, int]]":
    """Each entry's seat, its move, and the size of the pile it took (0 for other moves)."""
    at = 0
    while at < len(journal):
        head, detail = journal[at], journal[at + 1]
        at += 2
        taken = 0
        if head & 15 == TAKE:
            taken = journal[at]
            at += 1
        groups = []
        for _ in range(detail & 15):
            naturals, wilds = journal[at], journal[at + 1]
            groups.append((naturals >> 4, naturals & 15, wilds >> 4, wilds & 15))
            at += 2
        yield head >> 4, Move(head & 15, groups, detail >> 4), taken
