"""A player's first try at each challenge. Each player has an annex of them."""

import struct

from badge.store.annexes import read_annex, save_annex
from badge.store.state import ROSTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from badge.store.state import Store

_FIRST_GAMES_DEALS, _LATER_GAMES_DEALS = 250, 100  # as many as an annex has room for
UNFINISHED = -32768
_TRY = "<Bhh"  # the deal's number, the player's lead, the expert's
_TRY_BYTES = 5


class Tries:
    """At one game. A try at a later game follows a byte of 250 plus that game's number."""

    def __init__(self, store: "Store", player: int, game: int = 0) -> None:
        self._store, self._annex = store, ROSTER + player
        self._stored = read_annex(store, self._annex) or b""
        self._mark = bytes((_FIRST_GAMES_DEALS + game,)) if game else b""
        self.deals = _LATER_GAMES_DEALS if game else _FIRST_GAMES_DEALS

    def places(self) -> "Iterator[int]":
        stored, at = self._stored, 0
        while at < len(stored):
            start = at + (stored[at] > _FIRST_GAMES_DEALS)
            if stored[at:start] == self._mark:
                yield start
            at = start + _TRY_BYTES

    def at(self, place: int) -> tuple[int, ...]:
        return struct.unpack_from(_TRY, self._stored, place)

    def leads(self, deal: int) -> tuple[int, ...] | None:
        """The player's and the expert's, or None if that deal has not been begun."""
        for place in self.places():
            if self._stored[place] == deal:
                return self.at(place)[1:]
        return None

    def begin(self, deal: int) -> None:
        """Noted before a card is seen, so that leaving is no way to a second first try."""
        self._save(self._stored + self._mark + struct.pack(_TRY, deal, UNFINISHED, 0))

    def finish(self, deal: int, lead: int, experts: int) -> None:
        if self.leads(deal) == (UNFINISHED, 0):
            self._save(self._stored[:-_TRY_BYTES] + struct.pack(_TRY, deal, lead, experts))

    def forget(self) -> None:
        """At every game."""
        if self._stored:
            self._save(b"")

    def _save(self, stored: bytes) -> None:
        self._stored = stored
        save_annex(self._store, self._annex, stored)
