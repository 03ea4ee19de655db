"""The four players and their records, which share one annex."""

import struct

from badge.store.annexes import NO_ANNEX, drop_annex, read_annex, save_annex
from badge.store.state import ROSTER
from badge.store.statistics import Statistics
from engine.game import CUP
from engine.games import number_of
from engine.saves.fields import pack_fields, unpack_fields
from engine.seating import level_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.state import Store
    from engine.saves.read import Result

NUMBERS = range(1, 5)
_NAME, _STATISTICS, _STANDING, _PUZZLES, _REVIEWS = range(1, 6)  # tags
_OTHER_GAMES = _REVIEWS  # plus a game's number: the same fields again, for that game
_PROGRESS = 32
# Where each part of a player's progress begins. docs/storage.md describes them.
TROPHIES, IS_COUNTED, PLAYED, WON, LESSONS, JUDGED, DRILLS, SLIPS = 0, 1, 2, 10, 18, 20, 24, 29
_PROGRESS_BYTES = SLIPS + 12
_STANDING_LAYOUT = "<HHI"
_NOBODY = b"\1\0\0"  # a roster in which even the first player has no record


class Player:
    """A player's name and record at Canasta. `at` gives the record at any game."""

    def __init__(self, number: int, stored: bytes = b"") -> None:
        self.number = number
        self._more = fields = unpack_fields(stored)  # what is left in it is a later release's
        self.name = fields.pop(_NAME, b"").decode()
        self.statistics = fields.pop(_STATISTICS, b"")
        standing = fields.pop(_STANDING, bytes(struct.calcsize(_STANDING_LAYOUT)))
        self.rating, self.rated_games, self.feats = struct.unpack(_STANDING_LAYOUT, standing)
        self.puzzles = fields.pop(_PUZZLES, b"")  # the numbers of those solved
        self.reviews = fields.pop(_REVIEWS, b"")  # tens of points lost in the last hands reviewed
        self.progress = bytearray(fields.pop(_PROGRESS, b""))
        self.progress.extend(bytes(max(0, _PROGRESS_BYTES - len(self.progress))))
        self._others: dict[int, Player] = {}

    def at(self, game: str) -> "Player":
        if not number_of(game):
            return self
        tag = _OTHER_GAMES + number_of(game)
        if tag not in self._others:
            self._others[tag] = Player(0, self._more.get(tag, b""))
        return self._others[tag]

    def label(self) -> str:
        return self.name or f"Player {self.number}"

    def count_rival(self, result: "Result", side: int) -> None:
        """Add a game to the record against its strongest bot, and award any trophy."""
        level, progress = level_of(result.seating.rival_kind(result.seats, side)), self.progress
        has_won = result.winner == side and not result.abandoned
        if level and progress[PLAYED + level - 1] < 255:
            progress[PLAYED + level - 1] += 1
            progress[WON + level - 1] += has_won
        if has_won and result.marks & CUP:
            progress[TROPHIES] = max(progress[TROPHIES], level)

    def pack(self) -> bytes:
        standing = struct.pack(_STANDING_LAYOUT, self.rating, self.rated_games, self.feats)
        for tag, other in self._others.items():
            self._more[tag] = other.pack()
        return pack_fields(
            (_NAME, self.name.encode()),
            (_STATISTICS, self.statistics if self.number != 1 else b""),
            (_STANDING, standing if any(standing) else b""),
            (_PUZZLES, self.puzzles),
            (_REVIEWS, self.reviews),
            (_PROGRESS, bytes(self.progress).rstrip(b"\0")),
            *sorted(self._more.items()),
        )


class Roster:
    """The four players, read from the store. The first one's statistics are kept in the state."""

    def __init__(self, store: "Store") -> None:
        self._store = store
        self._stored = store.unsaved_roster or read_annex(store, ROSTER) or b""
        fields = unpack_fields(self._stored)
        self.players = {number: Player(number, fields.get(number, b"")) for number in NUMBERS}
        self.players[1].statistics = store.statistics

    def count(self, result: "Result") -> None:
        """Add a finished game to its players' records. One that names nobody is player 1's."""
        for seat, number in enumerate(result.players or b"\1"):
            if number and result.game:
                player = self.players[number].at(result.game)
                player.progress[IS_COUNTED] |= not player.statistics
                player.count_rival(result, result.seating.side_of(seat))
                statistics = Statistics(player.statistics)
                statistics.add(result, result.seating.side_of(seat))
                player.statistics = statistics.pack()
                if result.rating:
                    player.rating = result.rating
                    player.rated_games = min(player.rated_games + 1, 0xFFFF)

    def hold(self) -> bytes:
        """Hand the changes to the store for its next save. Returns the roster, if unsaved."""
        packed = pack_fields(*[(number, self.players[number].pack()) for number in NUMBERS])
        self._store.statistics = self.players[1].statistics
        if packed != self._stored:
            self._store.unsaved_roster = packed or _NOBODY
        return self._store.unsaved_roster

    def reset(self, number: int) -> None:
        """Erase all of a player's record but the name, the challenges too, in one save."""
        name, self.players[number] = self.players[number].name, Player(number)
        self.players[number].name = name
        self.save(ROSTER + number)

    def save(self, obsolete: int = NO_ANNEX) -> bool:
        """Save the players with the rest of the state, which then lacks the annex `obsolete`."""
        store, unsaved = self._store, self.hold()
        if not (
            save_annex(store, ROSTER, [unsaved], obsolete)
            if unsaved
            else drop_annex(store, obsolete)
        ):
            return False
        self._stored, store.unsaved_roster = unsaved or self._stored, b""
        return True
