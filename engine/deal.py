"""One hand of play, hidden cards included. Only `play` changes it."""

from engine.cards import HOLDABLE, KINDS, NO_CARD, PER_PACK, RED_THREE, TWO
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, TAKE, IllegalMoveError
from engine.referee import refusal
from engine.table import DRAWING, DREW, OVER, TOOK, Table
from engine.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from engine.rng import Rng
    from engine.rules import Rules


def shuffled_packs(packs: int, rng: "Rng") -> bytearray:
    cards = bytearray()
    for card in range(KINDS):
        cards.extend(bytes((card,)) * (PER_PACK[card] * packs))
    rng.shuffle(cards)
    return cards


class Deal:
    """Starts with every card in the stock; `deal_cards` sets the hand up."""

    def __init__(self, rules: "Rules", totals: list[int], turn: int, stock: bytearray) -> None:
        self.table = Table(rules, totals, turn)
        self.table.stock_size = len(stock)
        self.stock = stock  # drawn from the end; only the first `stock_size` are still in it
        self.hands = [bytearray(KINDS) for _ in range(rules.players)]
        self.pile = bytearray(KINDS)
        self._unconcealed = False  # whether this turn can no longer go out concealed
        self._new_ranks = 0  # a bit for each meld begun this turn

    def deal_cards(self) -> None:
        table, rules = self.table, self.table.rules
        for place in range(rules.players):
            self._draw((table.turn + place) % rules.players, rules.deal)
        while table.top >= TWO:  # no card yet, a wild or a red three
            table.stock_size -= 1
            self.add_to_pile(self.stock[table.stock_size])

    def add_to_pile(self, card: int, seen: bool = True) -> None:
        table = self.table
        self.pile[card] += 1
        table.pile_seen[card] += seen
        table.pile_size += 1
        table.top = card
        table.frozen = table.frozen or card >= TWO

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default the seat on turn."""
        if seat is None:
            seat = self.table.turn
        return View(self.table, seat, self.hands[seat])

    def refusal(self, move: "Move") -> str | None:
        view = self.view()
        view.pile = self.pile  # the referee knows the buried cards too
        return refusal(view, move)

    def play(self, move: "Move") -> None:
        """Make the move for the seat on turn, or raise IllegalMoveError and change nothing."""
        reason = self.refusal(move)
        if reason:
            raise IllegalMoveError(reason)
        self.apply(move)

    def apply(self, move: "Move") -> None:
        """Make a move that is already known to be legal."""
        table = self.table
        seat = table.turn
        if table.phase == DRAWING:
            self._unconcealed = bool(table.melded[seat])
            self._new_ranks = table.meld_moves = 0
        if move.action == DRAW:
            if table.pile_size:
                table.passed_over[seat][table.top] += 1
            table.phase = DREW if self._draw(seat, table.rules.draw) else OVER
            return
        move.remove_from(self.hands[seat])
        move.remove_from(table.picked_up[seat])
        if move.action == DISCARD:
            table.hand_sizes[seat] -= 1
            table.discarded[seat][move.card] += 1
            self.add_to_pile(move.card)
        else:
            table.hand_sizes[seat] -= move.size()
            for rank, naturals, twos, jokers in move.groups:
                self._lay(rank, naturals, twos, jokers)
            if move.action == TAKE:
                self._take_pile()
            else:
                table.meld_moves += 1
        if not table.hand_sizes[seat]:
            self._go_out()
        elif move.action == DISCARD:
            self._end_turn()

    def _draw(self, seat: int, wanted: int) -> int:
        """Draw up to `wanted` cards, laying out red threes; return how many came to the hand."""
        table = self.table
        came = 0
        while came < wanted and table.stock_size:
            table.stock_size -= 1
            card = self.stock[table.stock_size]
            if card == RED_THREE:
                table.melds[seat % table.rules.sides].red_threes += 1
            else:
                self.hands[seat][card] += 1
                came += 1
        table.hand_sizes[seat] += came
        return came

    def _lay(self, rank: int, naturals: int, twos: int, jokers: int) -> None:
        table = self.table
        melds = table.melds[table.turn % table.rules.sides]
        if not melds.size[rank]:
            self._new_ranks |= 1 << rank
        elif not self._new_ranks >> rank & 1:
            self._unconcealed = True
        melds.add(rank, naturals, twos, jokers)
        table.melded[table.turn] = True

    def _take_pile(self) -> None:
        table, pile = self.table, self.pile
        seat, seen = table.turn, table.pile_seen
        self._lay(table.top, 1, 0, 0)
        pile[table.top] -= 1
        seen[table.top] -= 1
        hand, picked_up = self.hands[seat], table.picked_up[seat]
        for card in HOLDABLE:
            hand[card] += pile[card]
            picked_up[card] += seen[card]
        table.hand_sizes[seat] = sum(hand)
        table.melds[seat % table.rules.sides].red_threes += pile[RED_THREE]
        pile[:] = seen[:] = bytes(KINDS)
        table.pile_size = 0
        table.top = NO_CARD
        table.frozen = False
        table.phase = TOOK

    def _go_out(self) -> None:
        table = self.table
        table.phase = OVER
        table.went_out = table.turn
        sizes = table.melds[table.turn % table.rules.sides].size
        table.concealed = not self._unconcealed and any(
            size >= CANASTA and self._new_ranks >> rank & 1 for rank, size in enumerate(sizes)
        )

    def _end_turn(self) -> None:
        table = self.table
        if table.stock_size or table.rules.play_on:
            table.turn = (table.turn + 1) % table.rules.players
            table.phase = DRAWING
        else:
            table.phase = OVER
