"""Explains why a move is right or wrong by a fact that the seat can see, in two screen lines."""

from engine.bots.outlook import cards_by_side, loses_if_out, winner_if_out
from engine.cards import NATURALS, card_name, cards_in_words, rank_name
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, MELD, TAKE
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.moves import Move

SMALL_PILE = 3
LOSES_THE_GAME = "Going out now would lose the game"
_FEW_UNSEEN = 3


class BaseReasons:
    """The explanations that all games share. A game's `Reasons` tries its own first.

    The argument `them` is the name of the next player.
    """

    def reason_for(self, view: "Any", move: "Move", name_of: "Callable[[int], str]") -> str:
        """Return what is good about the move."""
        if move.action == DISCARD:
            return self.for_discard(view, move.card, name_of(view.rules.seat_after(view.seat)))
        if move.action == DRAW:
            return self.for_draw(view)
        if not view.goes_out(move):
            return self.for_meld(view, move, view.after(move))
        if winner_if_out(view.after(move)) == view.side:
            return "Going out now should win the game"
        cards = cards_by_side(view)
        return f"Go out, and catch them with {cards_in_words(sum(cards) - cards[view.side])}"

    def reason_against(
        self, view: "Any", move: "Move", better: "Move", name_of: "Callable[[int], str]"
    ) -> str:
        """Return what is wrong with the move, or else what is good about the better one."""
        reason = None
        if move.action == DISCARD and better.action <= DISCARD and not view.goes_out(better):
            them = name_of(view.rules.seat_after(view.seat))
            reason = self.against_discard(view, move.card, better.card, them)
        elif move.action in (TAKE, MELD):
            reason = self.against_meld(view, move, better, view.after(move))
        return reason or self.reason_for(view, better, name_of)

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def for_draw(self, view: "Any") -> str:
            """Return why drawing is better than taking the pile."""
            raise NotImplementedError

    def for_leaving_pile(self, view: "Any", take: "Move | None", pile_refusal: str | None) -> str:
        """Return why to leave the pile, given the best `take` there is, if any."""
        table = view.table
        if not take:
            if pile_refusal or view.hand[table.top] < 2:
                return (
                    pile_refusal or f"You hold no pair of {card_name(table.top)}s to take the pile"
                )
            if view.minimum():
                return f"You can't take the pile and open with {view.minimum()}"
            return "Taking would leave you too few cards"
        if view.goes_out(take) and loses_if_out(view.after(take)):
            return LOSES_THE_GAME
        if take.wilds():
            return f"Taking spends a wild for {cards_in_words(table.take_size())}"
        if take.size():
            return f"Keep your {card_name(table.top)}s for a pile of more than {table.pile_size}"
        return f"Let the pile grow: it has {cards_in_words(table.pile_size)}"

    def for_meld(self, view: "Any", move: "Move", after: "Any") -> str:
        """Return what is good about a meld or take. `after` is the view that it leaves."""
        book, table = view.rules.book, view.table
        if after.melds.canastas > view.melds.canastas:
            return ("The take" if move.action == TAKE else "This") + f" makes a {book}"
        if move.action == TAKE:
            opens = "" if view.melds.opened else ", and opens"
            return f"The pile brings {cards_in_words(table.take_size())}{opens}"
        if not view.melds.opened:
            return f"This opens with {0} points"
        if self.is_last_turn(view):
            return f"The stock is running out: bank {0} points"
        rank = move.groups[0][0]
        short = CANASTA - after.melds.size[rank]
        if short > 0:
            return f"Then your {rank_name(rank)} need {short} more for a {book}"
        return f"This banks {0} points on a {book}"

    def is_last_turn(self, view: "Any") -> bool:
        return bool(view.table.stock_size < view.rules.players)

    def against_meld(self, view: "Any", move: "Move", better: "Move", after: "Any") -> str | None:
        """Return what is wrong with a meld or take, or None if no reason applies."""
        if view.melds.spoilt_by(move):
            return f"A wild spoils a natural {view.rules.book}"
        if view.goes_out(move):
            if loses_if_out(after):
                return LOSES_THE_GAME
            stock = view.table.stock_size
            return f"Play on: the stock still has {cards_in_words(stock)}" if stock else None
        if move.action == TAKE or better.action != DISCARD:
            return None
        if move.wilds() and after.melds.canastas == view.melds.canastas:
            return f"Save the wild: it finishes no {view.rules.book}"
        for rank, _, _, _ in move.groups:
            if rank in NATURALS and after.hand[rank] < 2 <= view.hand[rank]:
                return self.for_keeping_pair(view, rank)
        return f"Melding shrinks your hand to {cards_in_words(after.hand_size)}"

    def for_keeping_pair(self, view: "Any", card: int) -> str:
        """Return why to keep a pair of this card in hand."""
        return f"Keep the {card_name(card)}s: only a pair can take the pile"

    def for_discard(self, view: "Any", card: int, them: str) -> str:
        """Return why this natural card is a good discard."""
        table, held, rank = view.table, view.hand[card], rank_name(card)
        next_seat, unseen = view.rules.seat_after(view.seat), unseen_cards(view)[card]
        if not self.feeds(view, card):
            if table.age(table.passed_at, next_seat, card):
                return f"{them} has left {rank} on the pile before"
            if table.discarded[next_seat][card]:
                return f"{them} has thrown {rank} too"
            if unseen <= _FEW_UNSEEN:
                return f"Few {rank} are left to pair it: {unseen} unseen"
        if held > 2:
            return f"You still keep a pair of {rank} to take the pile"
        if table.pile_size < SMALL_PILE:
            return f"At worst it gives away {cards_in_words(table.pile_size + 1)}"
        if held == 1 and not view.melds.size[card]:
            return f"Your lone {card_name(card)} is no pair and fits no meld"
        if not table.melds_of(next_seat).size[card]:
            return f"{them}'s side has no {rank} down"
        if table.frozen:
            return f"Their meld of {rank} can't take a frozen pile"
        return f"The {card_name(card)} is the card that you need least"

    def feeds(self, view: "Any", card: int) -> bool:
        """Return whether the next player is known to be able to take the pile with this card."""
        return card in NATURALS and view.table.picked_up[view.rules.seat_after(view.seat)][card] > 1

    def against_discard(self, view: "Any", card: int, better: int, them: str) -> str | None:
        """Return why this natural card is a bad discard, or None if no reason applies.

        `better` is the card to discard instead, or NO_CARD if the better move is a meld.
        """
        known = view.table.picked_up[view.rules.seat_after(view.seat)]
        if known[card] > 1 and (better not in NATURALS or known[better] < 2):
            return f"{them} picked up two {rank_name(card)} with a pile"
        if better in NATURALS and view.hand[card] == 2 and view.hand[better] != 2:
            return self.for_keeping_pair(view, card)
        return None
