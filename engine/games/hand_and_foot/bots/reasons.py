"""The facts about threes, books and the foot that speak for a move or against it."""

from engine.bots.reasons import BaseReasons
from engine.cards import BLACK_THREE, NATURALS, RED_THREE, WILDS, cards_in_words, is_wild, rank_name

DRAWN = 2
from engine.games.hand_and_foot.melds import CLEAN, WILD, WILD_BOOK
from engine.games.hand_and_foot.plans import way_to_take
from engine.games.hand_and_foot.referee import pile_refusal
from engine.melds import CANASTA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move


class Reasons(BaseReasons):
    def for_draw(self, view: "View") -> str:
        take, reason, top = way_to_take(view), pile_refusal(view), view.table.top
        threes, size = view.pile[BLACK_THREE] + view.pile[RED_THREE], view.table.take_size()
        if take and threes:
            return (
                f"Of the {size} cards, {threes} would be 3s"
                if threes > 1
                else "The pile would bring you a 3"
            )
        if take and size <= DRAWN:
            return f"A draw brings 2 cards, and the pile only {size}"
        if take and not view.is_in_foot():
            return f"The pile's {size} cards would put off your foot"
        if take and view.melds.opened:
            return f"The pile would leave you holding {cards_in_words(view.cards_left_after(take))}"
        if not (take or reason) and view.melds.restarts and view.hand[top] > 1:
            rank = min(top, WILDS)
            if view.melds.size[rank] + 3 > CANASTA:
                return f"Three more {rank_name(rank)} would overflow the book"
        return self.for_leaving_pile(view, take, reason)

    def for_meld(self, view: "View", move: "Move", after: "View") -> str:
        if not view.is_in_foot() and after.hand_size <= 1:
            return (
                "Then a discard reaches your foot" if after.hand_size else "This reaches your foot"
            )
        if after.melds.tally[WILD] > view.melds.tally[WILD]:
            return f"This makes a wild book: {WILD_BOOK}"
        return super().for_meld(view, move, after)

    def is_last_turn(self, view: "View") -> bool:
        return view.table.stock_size < view.rules.players * DRAWN

    def against_meld(self, view: "View", move: "Move", better: "Move", after: "View") -> str | None:
        melds = view.melds
        for rank, _, twos, jokers in () if better.wilds() or view.goes_out(move) else move.groups:
            if twos + jokers and rank != WILDS:
                if melds.missing()[WILD]:
                    return f"Save wilds for the wild book: {WILD_BOOK}"
                if melds.size[rank] and not melds.wilds[rank] and melds.missing()[CLEAN]:
                    return f"Keep the {rank_name(rank)} clean: you need clean books"
        return super().against_meld(view, move, better, after)

    def for_discard(self, view: "View", card: int, them: str) -> str:
        if view.hand_size == 1:
            return "Discard it to go out" if view.is_in_foot() else "Discard it to reach your foot"
        if card == RED_THREE:
            return f"A red 3 costs {view.rules.red_three_fine()} if you are caught"
        if card == BLACK_THREE:
            return f"A 3 makes no meld, and stops {them}"
        if is_wild(card):
            if view.rules.wild_books:
                return f"{them} needs two of its kind to take a wild"
            return f"A wild stops {them} taking the pile"
        return super().for_discard(view, card, them)

    def against_discard(self, view: "View", card: int, better: int, them: str) -> str | None:
        if is_wild(card) and not is_wild(better):
            return "Keep the wild: it helps to make books"
        if card not in NATURALS or better in (BLACK_THREE, RED_THREE):
            return None
        if 0 < view.melds.size[card] < CANASTA:
            return (
                f"It fits your {rank_name(card)}, {CANASTA - view.melds.size[card]} short of a book"
            )
        return super().against_discard(view, card, better, them)
