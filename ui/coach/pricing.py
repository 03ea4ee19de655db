"""Prices a person's last turn during the bots' pauses, so that the review has little left to do.

`person.unpriced` is a copy of the deal from before the move at byte `priced_to` of the journal.
`person.prices` gains three bytes for each move priced: two for that place, high first, and one
more than the tens of points lost. What no pause had time for is left out.
"""

from engine.moves import DISCARD
from engine.saves import journal
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.seats import PersonSeat

_LONGEST_ENTRY = 64


def price_next(person: "PersonSeat") -> None:
    """Price one move, and make it on the copy."""
    deal, at, narrator = person.unpriced, person.priced_to, person.narrator
    assert deal
    _, move, _ = next(journal.read(narrator.game.journal[at : at + _LONGEST_ENTRY]))
    lost = price(narrator.shell, deal.view(), move)[0]
    person.prices.extend(bytes((at >> 8, at & 255, min(255, 1 + lost // 10))))
    person.priced_to += journal.size_of(move)
    if move.action == DISCARD:
        person.unpriced = None
    else:
        deal.apply(move)
