"""A whole game: the cut for deal, then hands until a side has won."""

from array import array

from engine.loader import load
from engine.moves import MELD, OVER, IllegalMoveError
from engine.saves.journal import entry_for
from engine.seating import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from engine.deal import BaseDeal
    from engine.events import Event
    from engine.interface import DealType
    from engine.moves import Move
    from engine.options import BaseRules

HINTED, REPLAYED, ABANDONED, STOOD_IN, CUP = 1, 2, 4, 8, 16  # a game's marks; see docs/storage.md
AIDED = HINTED | REPLAYED | STOOD_IN  # such a game is not rated
NOBODY_OUT = 255
MOST_ENDING_BYTES = 180
_JOURNAL_BYTES_A_PACK = 160  # enough for most hands
_LONGEST_ENTRY = 64


def deal_type(game: str) -> "DealType":
    found: DealType = load(f"engine.games.{game}.deal").Deal
    return found


def deal_hand(rules: "BaseRules", totals: list[int], hand: int, turn: int, seed: int) -> "BaseDeal":
    from engine.rng import shuffled_packs  # not above: play has no need of it

    stock = shuffled_packs(rules.packs, seed, hand)
    deal = deal_type(rules.game)(rules, totals, hand, turn, stock)
    deal.deal_cards()
    return deal


def hand_scores(deal: "BaseDeal") -> list[int]:
    sides = range(len(deal.table.totals))
    return [sum(points for _, points in deal.score_items(side)) for side in sides]


def totals_of(history: "Sequence[int]", sides: int) -> list[int]:
    """Return each side's total, from a history that has each hand's scores side by side."""
    return [sum(history[at] for at in range(side, len(history), sides)) for side in range(sides)]


class Game:
    """A game's scores, and the hand being played.

    The seed fixes every hand's cards, however the hands before it were played. `history`
    resumes a game after those hands; replaying its `journal` does the rest.
    `set_up` makes a deal to take the place of the shuffled one.
    """

    def __init__(
        self,
        rules: "BaseRules",
        seed: int,
        seats: bytes,
        history: "Sequence[int]" = (),
        merged: int = 0,
        set_up: "Callable[[], BaseDeal] | None" = None,
    ) -> None:
        from engine.rng import cut_for_deal

        self.rules = rules
        self.seed = seed
        self.seats = seats  # one of PLAYER_KINDS for each seat, as its index
        self.seconds = 0  # time played, kept by whoever has a clock
        self.history = array("i", history)  # each finished hand's scores, side by side
        self.merged = merged  # hands whose scores a save has added to the one before
        self.first_dealer = cut_for_deal(rules.players, seed)
        self.players = b""  # by seat: the number of the named player there, or 0
        self.names = b""  # by seat, with commas between
        self.marks = 0
        self.reviews = b""  # docs/storage.md gives the layouts of these two
        self.endings = b""
        self.deal: BaseDeal
        self._set_up = set_up
        self._before_melds: Any = None  # for a person to take them back
        self.start_journal()
        self.start_hand()

    def hands_played(self) -> int:
        return len(self.history) // self.rules.sides + self.merged

    def totals(self) -> list[int]:
        return totals_of(self.history, self.rules.sides)

    def lead(self) -> int:
        """Return by how much the first side leads the second."""
        return self.totals()[0] - self.totals()[1]

    def player_at(self, seat: int) -> int:
        """Return the number of the player there, or 0. With nobody named, seat 0 is player 1."""
        return self.players[seat] if self.players else int(seat == 0)

    def winner(self) -> int | None:
        outright = self.deal.table.outright
        return (
            self.rules.winner(self.totals(), self.hands_played()) if outright is None else outright
        )

    def play(self, move: "Move") -> "list[Event]":
        """Make the move for the seat on turn, or raise IllegalMoveError and change nothing."""
        deal, seat, before = self.deal, self.deal.table.turn, self._before_melds
        if move.action == MELD and not deal.table.meld_moves and self.seats[seat] == PERSON:
            before = len(self.journal), deal.checkpoint()
        events = deal.play(move)
        self._before_melds = before if deal.table.meld_moves else None
        self.journal.extend(entry_for(seat, move, events))
        self.score_if_over()
        return events

    def take_back_melds(self) -> None:
        """Undo the melds that the person on turn has made since last seeing a new card."""
        (length, checkpoint), self._before_melds = self._before_melds, None
        self.deal.restore(checkpoint)
        self.journal[length:] = b""

    def next_hand(self) -> None:
        if self.deal.table.phase != OVER:
            raise IllegalMoveError("The hand is not over")
        if self.winner() is not None:
            raise IllegalMoveError("The game is over")
        self.start_hand()
        self.journal[:] = b""  # its room is kept: a used heap may have no gap for another

    def start_journal(self) -> None:
        """Begin an empty record of this hand's moves."""
        self._journal_room = _JOURNAL_BYTES_A_PACK * self.rules.packs
        self.journal = bytearray(self._journal_room)
        self.journal[:] = b""  # the badge keeps the room

    def is_journal_full(self) -> bool:
        """Whether the next move might not fit the room that the journal has."""
        return len(self.journal) + _LONGEST_ENTRY > self._journal_room

    def grow_journal(self) -> None:
        """Make room in the journal for some more moves."""
        self.journal.extend(bytes(_JOURNAL_BYTES_A_PACK))
        self._journal_room = len(self.journal)
        self.journal[-_JOURNAL_BYTES_A_PACK:] = b""

    def start_hand(self) -> None:
        rules = self.rules
        self.hand_number = hand = self.hands_played() + 1
        self.dealer = rules.seat_after(self.first_dealer, hand - 1)
        turn = rules.seat_after(self.dealer)
        set_up = self._set_up
        self.deal = None  # type: ignore[assignment]  # so that the new one can have its room
        self.deal = set_up() if set_up else deal_hand(rules, self.totals(), hand, turn, self.seed)

    def score_if_over(self) -> None:
        """After the last move of a hand, add its scores and its ending to the game's."""
        if self.deal.table.phase != OVER:
            return
        self._before_melds = None
        self.history.extend(array("i", hand_scores(self.deal)))
        seat = self.deal.table.went_out
        ending = [NOBODY_OUT if seat is None else seat + 1]
        ending += [melds.canastas for melds in self.deal.table.melds]
        earlier = (self.hand_number - 1) * len(ending)
        if earlier < MOST_ENDING_BYTES:  # zeros stand for hands of a format 1 save
            self.endings = (self.endings + bytes(earlier))[:earlier] + bytes(ending)
