"""The facts about black threes, wilds and the frozen pile that speak for a move or against it."""

from engine.bots.reasons import SMALL_PILE, BaseReasons
from engine.cards import BLACK_THREE, NATURALS, card_name, cards_in_words, is_wild, rank_name
from engine.games.canasta.bots.counting import safe_cards
from engine.games.canasta.plans import way_out, way_to_take
from engine.games.canasta.referee import must_take, pile_refusal
from engine.moves import TAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View
    from engine.moves import Move


class Reasons(BaseReasons):
    def for_draw(self, view: "View") -> str:
        return self.for_leaving_pile(view, way_to_take(view), pile_refusal(view))

    def for_meld(self, view: "View", move: "Move", after: "View") -> str:
        if move.action == TAKE and after.melds.canastas == view.melds.canastas:
            if must_take(view):
                return "No stock: you must take"
            if way_out(after):
                return "With the pile you can go out"
        return super().for_meld(view, move, after)

    def is_last_turn(self, view: "View") -> bool:
        return view.table.stock_size < view.rules.players * view.rules.draw

    def for_keeping_pair(self, view: "View", card: int) -> str:
        if view.table.frozen:
            return f"Keep the pair: the pile is frozen, {cards_in_words(view.table.pile_size)}"
        return f"Keep the {card_name(card)}s: a pair can take even a frozen pile"

    def for_discard(self, view: "View", card: int, them: str) -> str:
        table = view.table
        if view.hand_size == 1:
            return "Discard it to go out"
        if not table.stock_size and not view.rules.play_on:
            return "The hand ends: this card won't count against you"
        if card == BLACK_THREE:
            return f"A black 3 stops {them} taking the pile"
        if is_wild(card) and table.frozen:
            return f"{them} can never take a wild: it guards {cards_in_words(table.pile_size + 1)}"
        if is_wild(card):
            return f"A wild freezes the pile: {them} needs a pair"
        if not table.pile_size and not view.rules.take_single:
            return "No one can take a pile of one card"
        if card in safe_cards(view):
            return f"{them} can't hold two {rank_name(card)}: the rest are seen"
        return super().for_discard(view, card, them)

    def feeds(self, view: "View", card: int) -> bool:
        return _fits_their_meld(view, card) or super().feeds(view, card)

    def against_discard(self, view: "View", card: int, better: int, them: str) -> str | None:
        pile = view.table.pile_size
        if card == BLACK_THREE:
            return f"Save the black 3 for a pile of more than {pile}" if pile < SMALL_PILE else None
        if is_wild(card):
            is_waste = pile < SMALL_PILE and not is_wild(better)
            return f"A wild is too dear to guard {cards_in_words(pile + 1)}" if is_waste else None
        if not (pile or view.rules.take_single):
            breaks_pair = better in NATURALS and view.hand[card] == 2 != view.hand[better]
            return self.for_keeping_pair(view, card) if breaks_pair else None
        if _fits_their_meld(view, card) and not _fits_their_meld(view, better):
            return f"{them}'s side has {rank_name(card)} down, and the pile is open"
        return super().against_discard(view, card, better, them)


def _fits_their_meld(view: "View", card: int) -> bool:
    """Return whether the next player could take this card with nothing from the hand."""
    theirs = view.table.melds_of(view.rules.seat_after(view.seat))
    return card in NATURALS and not view.table.frozen and theirs.size[card] > 0
