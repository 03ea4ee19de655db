"""Everything about a hand that all seats can see or remember. No hidden card is here."""

from engine.cards import KINDS, NO_CARD
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from engine.melds import BaseMelds
    from engine.options import BaseRules

TEMPTING_PILE = 4  # a player who leaves a pile this big probably could not take it


class Table:
    """The public state of a hand. A game with more to show has a subclass."""

    shown: tuple[int, str] | None = None  # the points and name of a special hand that ended it

    def __init__(
        self, rules: "Any", melds_type: "type[BaseMelds]", totals: list[int], hand: int, turn: int
    ) -> None:
        self.rules: BaseRules = rules
        self.totals = totals  # by side, before this hand
        self.hand_number = hand
        self.turn = turn
        self.phase = DRAWING
        self.meld_moves = 0  # melds since the player last saw a new card; these can be undone
        self.melds: Sequence[BaseMelds] = [melds_type(rules) for _ in range(rules.sides)]
        self.melded = bytearray(rules.players)  # whether each seat has laid a card
        self.hand_sizes = [0] * rules.players
        self.aside_sizes = [0] * rules.players  # cards face down before a seat: a foot, a talon
        self.stock_size = 0
        self.pile_size = 0
        self.top = NO_CARD
        self.frozen = False  # for everyone, by a wild or a red three
        self.went_out: int | None = None  # a seat
        self.outright: int | None = None  # the side that this hand made the game's winner

        # What an attentive player remembers, as counts of each kind.
        self.pile_seen = bytearray(KINDS)
        self.in_reach = self.pile_seen  # the seen cards that a take would remove
        self.picked_up = self._counts_by_seat()  # came with a pile, and not played since
        self.discarded = self._counts_by_seat()
        self.passed_over = self._counts_by_seat()  # lay on the pile when the seat drew instead

        # When each seat last did so with each kind. `stamp` writes these, and `age` reads them.
        self.drawn = bytearray(rules.players)  # the cards that each seat has had from the stock
        self.passed_at = bytearray(rules.players * KINDS)
        self.refused_at = bytearray(rules.players * KINDS)  # passed on a pile worth having
        self.thrown_at = bytearray(rules.players * KINDS)
        self.laid_at = bytearray(rules.players * KINDS)

    def _counts_by_seat(self) -> list[bytearray]:
        return [bytearray(KINDS) for _ in range(self.rules.players)]

    def stamp(self, times: bytearray, card: int) -> None:
        """Record in `times` that the seat on turn has just acted on this kind of card."""
        times[self.turn * KINDS + card] = self.drawn[self.turn] + 1

    def age(self, times: bytearray, seat: int, card: int) -> int:
        """Return 1 plus the cards that the seat has drawn since its stamp, or 0 if it has none."""
        when = times[seat * KINDS + card]
        return when and self.drawn[seat] + 2 - when

    def take_size(self) -> int:
        """Return how many cards a take would remove from the pile."""
        return self.pile_size

    def melds_of(self, seat: int) -> "Any":
        return self.melds[self.rules.side_of(seat)]

    def minimum_for(self, side: int) -> int:
        """Return the points that the side needs to open, or 0 once it has opened."""
        if self.melds[side].opened:
            return 0
        return self.rules.opening_minimum(self.totals[side], self.hand_number)
