"""A whole game: the cut for deal, then hands until a side has won."""

from array import array

from engine.deal import Deal, shuffled_packs
from engine.journal import entry_for
from engine.moves import IllegalMoveError
from engine.rng import Rng
from engine.scoring import hand_scores, totals_of, winner_of
from engine.table import OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.moves import Move
    from engine.rules import Rules

# Who sits in a seat. Stored games hold these numbers, so only add to the end.
PERSON, EASY, NORMAL, EXPERT = range(4)
PLAYER_KINDS = ("person", "easy", "normal", "expert")

_CUT_STREAM = 0  # hand N is shuffled with stream N
_RANKS = 13


def cut_for_deal(players: int, rng: Rng) -> int:
    """The first dealer: the highest rank cut deals, and those who tie for it cut again."""
    seats = list(range(players))
    while len(seats) > 1:
        cuts = [rng.below(_RANKS) for _ in seats]
        seats = [seat for place, seat in enumerate(seats) if cuts[place] == max(cuts)]
    return seats[0]


class Game:
    """The seed fixes every hand's cards, however the hands before it were played.

    `history` resumes a game after those hands; replaying its `journal` does the rest.
    """

    def __init__(
        self, rules: "Rules", seed: int, seats: bytes, history: "Sequence[int]" = ()
    ) -> None:
        self.rules = rules
        self.seed = seed
        self.seats = seats  # one of PLAYER_KINDS for each seat, as its index
        self.seconds = 0  # time played, kept by whoever has a clock
        self.history = array("h", history)  # each finished hand's scores, side by side
        self.first_dealer = cut_for_deal(rules.players, Rng(seed, _CUT_STREAM))
        self._start_hand()

    def hands_played(self) -> int:
        return len(self.history) // self.rules.sides

    def totals(self) -> list[int]:
        return totals_of(self.history, self.rules.sides)

    def winner(self) -> int | None:
        return winner_of(self.rules, self.totals())

    def play(self, move: "Move") -> None:
        """Make the move for the seat on turn, or raise IllegalMoveError and change nothing."""
        reason = self.deal.refusal(move)
        if reason:
            raise IllegalMoveError(reason)
        self.journal.extend(entry_for(self.deal.table, move))
        self.replay(move)

    def replay(self, move: "Move") -> None:
        """Make a move that is already in the journal. A hand's last move scores it."""
        self.deal.apply(move)
        if self.deal.table.phase == OVER:
            self.history.extend(array("h", hand_scores(self.deal)))

    def next_hand(self) -> None:
        if self.deal.table.phase != OVER:
            raise IllegalMoveError("The hand is not over")
        if self.winner() is not None:
            raise IllegalMoveError("The game is over")
        self._start_hand()

    def _start_hand(self) -> None:
        rules = self.rules
        self.hand_number = self.hands_played() + 1
        self.dealer = (self.first_dealer + self.hand_number - 1) % rules.players
        stock = shuffled_packs(rules.packs, Rng(self.seed, self.hand_number))
        self.deal = Deal(rules, self.totals(), (self.dealer + 1) % rules.players, stock)
        self.deal.deal_cards()
        self.journal = bytearray()  # this hand's moves
