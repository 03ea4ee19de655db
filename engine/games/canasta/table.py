"""Everything about a hand that all seats can see or remember. No hidden card is here."""

from engine.cards import KINDS, NO_CARD
from engine.games.canasta.melds import Melds
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.rules import Rules

TEMPTING_PILE = 4  # whoever leaves so many cards probably could not take them


class Table:
    def __init__(self, rules: "Rules", totals: list[int], turn: int) -> None:
        self.rules = rules
        self.totals = totals  # by side, before this hand
        self.turn = turn
        self.phase = DRAWING
        self.meld_moves = 0  # made so far in this turn
        self.melds = [Melds() for _ in range(rules.sides)]
        self.melded = bytearray(rules.players)  # whether each seat has laid a card
        self.hand_sizes = bytearray(rules.players)
        self.stock_size = 0
        self.pile_size = 0
        self.top = NO_CARD
        self.frozen = False  # for everyone, by a wild or a red three
        self.went_out: int | None = None  # a seat
        self.concealed = False

        # What an attentive player remembers, as counts of each kind.
        self.pile_seen = bytearray(KINDS)
        self.picked_up = self._counts_by_seat()  # came with a pile, and not played since
        self.discarded = self._counts_by_seat()
        self.passed_over = self._counts_by_seat()  # lay on the pile when the seat drew instead

        # And when: `stamp` writes these, and `age` reads them.
        self.drawn = bytearray(rules.players)  # the cards that each seat has had from the stock
        self.passed_at = bytearray(rules.players * KINDS)
        self.refused_at = bytearray(rules.players * KINDS)  # passed on a pile worth having
        self.thrown_at = bytearray(rules.players * KINDS)
        self.laid_at = bytearray(rules.players * KINDS)

    def _counts_by_seat(self) -> list[bytearray]:
        return [bytearray(KINDS) for _ in range(self.rules.players)]

    def stamp(self, times: bytearray, card: int) -> None:
        """Note that the seat on turn did something with this kind just now."""
        times[self.turn * KINDS + card] = self.drawn[self.turn] + 1

    def age(self, times: bytearray, seat: int, card: int) -> int:
        """One more than the cards that the seat has drawn since then, or 0 if it never did so."""
        when = times[seat * KINDS + card]
        return when and self.drawn[seat] + 2 - when

    def melds_of(self, seat: int) -> Melds:
        return self.melds[self.rules.side_of(seat)]

    def frozen_for(self, side: int) -> bool:
        return self.frozen or not self.melds[side].opened

    def minimum_for(self, side: int) -> int:
        """The points that the side's next melds need: none once it has opened."""
        return 0 if self.melds[side].opened else self.rules.opening_minimum(self.totals[side])
