"""Prices a person's last turn during the bots' pauses, so that the review has little left to do.

`person.unpriced` is a copy of the deal from before the move at byte `priced_to` of the journal.
`person.prices` gains a record for each move priced. What no pause had time for is left out.
"""

import struct

from engine.moves import DISCARD
from engine.saves import journal
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.seats import PersonSeat

RECORD = "<HH"  # the move's place in the journal, and the points that it loses
RECORD_BYTES = 4
_LONGEST_ENTRY = 64


def price_next(person: "PersonSeat") -> None:
    """Price one move, and make it on the copy."""
    deal, at, narrator = person.unpriced, person.priced_to, person.narrator
    assert deal
    _, move, _ = next(journal.read(narrator.game.journal[at : at + _LONGEST_ENTRY]))
    lost = price(narrator.shell, deal.view(), move)[0]
    person.prices.extend(struct.pack(RECORD, at, min(lost, 0xFFFF)))
    person.priced_to += journal.size_of(move)
    if move.action == DISCARD:
        person.unpriced = None
    else:
        deal.apply(move)
