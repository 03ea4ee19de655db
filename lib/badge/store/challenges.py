"""A player's first try at each challenge. Each player has an annex of them."""

import struct

from badge.store.annexes import read_annex, save_annex
from badge.store.state import ROSTER
from engine.games import number_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from badge.store.state import Store

_CANASTA_DEALS, _OTHER_DEALS = 250, 100  # as many as an annex has room for
UNFINISHED = -32768  # in place of a lead, if that hand was not played to its end
_TRY = "<Bhh"  # the deal's number, the player's lead, the expert's
_TRY_BYTES = 5
MEDALS = ("Gold", "Silver", "Bronze")
_MOST_BEHIND = (0, 500, 1500)  # the expert, for each medal


def medal_for(lead: int, experts: int) -> int:
    """Return the place in MEDALS of the one that a try earns, or their number if it earns none."""
    is_unfinished = UNFINISHED in (lead, experts)
    return sum(is_unfinished or experts - lead > most for most in _MOST_BEHIND)


class Tries:
    """One player's first tries at one game. docs/storage.md gives their bytes."""

    def __init__(self, store: "Store", player: int, game: str) -> None:
        number = number_of(game)
        self._store, self._annex = store, ROSTER + player
        self._stored = read_annex(store, self._annex) or b""
        self._mark = bytes((_CANASTA_DEALS + number,)) if number else b""
        self.deals = _OTHER_DEALS if number else _CANASTA_DEALS

    def places(self) -> "Iterator[int]":
        """Yield where each of this game's tries lies in the annex."""
        stored, at = self._stored, 0
        while at < len(stored):
            start = at + (stored[at] > _CANASTA_DEALS)
            if stored[at:start] == self._mark:
                yield start
            at = start + _TRY_BYTES

    def at(self, place: int) -> tuple[int, ...]:
        return struct.unpack_from(_TRY, self._stored, place)

    def leads(self, deal: int) -> tuple[int, ...] | None:
        """Return the player's lead and the expert's, or None if that deal has not been begun."""
        for place in self.places():
            if self._stored[place] == deal:
                return self.at(place)[1:]
        return None

    def note(self, deal: int, lead: int, experts: int = UNFINISHED) -> None:
        """Store the leads of the first try at a deal."""
        stored, entry = self._stored, struct.pack(_TRY, deal, lead, experts)
        for place in self.places():
            if stored[place] == deal:
                self._stored = stored[:place] + entry + stored[place + _TRY_BYTES :]
                break
        else:
            self._stored = stored + self._mark + entry
        save_annex(self._store, self._annex, [self._stored])
