"""The facts about threes, books and the foot that speak for a move or against it."""

from engine.bots.reasons import BaseReasons
from engine.cards import BLACK_THREE, RED_THREE, cards_in_words, is_wild
from engine.games.hand_and_foot.bots import principles
from engine.games.hand_and_foot.plans import way_out, way_to_open, way_to_take, wild_opening
from engine.games.hand_and_foot.referee import pile_refusal
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.reasons import Facts
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move


class Reasons(BaseReasons):
    principles = principles

    def ways(self, view: "View") -> "Move | None":
        if view.phase == DRAWING:
            return way_to_take(view)
        return way_out(view) if view.melds.opened else wild_opening(view) or way_to_open(view)

    def why_no_take(self, view: "View") -> str | None:
        return pile_refusal(view)

    def against_take(self, view: "View", take: "Move") -> str:
        threes, size = view.pile[BLACK_THREE] + view.pile[RED_THREE], view.table.take_size()
        if threes:
            return f"3s in the pile's {size} cards: {threes}"
        if size <= view.rules.draw:
            return f"The pile brings only {cards_in_words(size)}"
        if not view.is_in_foot():
            return f"The pile's {size} cards delay your foot"
        return super().against_take(view, take)

    def for_meld(self, view: "View", move: "Move") -> str:
        if not view.is_in_foot() and view.cards_left_after(move) <= 1:
            return "That gets you to your foot"
        if not view.melds.opened and view.phase != DRAWING and not view.is_last_turn():
            return "Opening brings your foot nearer"
        return super().for_meld(view, move)

    def for_last_card(self, view: "View") -> str:
        return super().for_last_card(view) if view.is_in_foot() else "That gets you to your foot"

    def safety(self, view: "View", card: int) -> "Facts":
        rules = view.rules
        is_black = card == BLACK_THREE
        facts: Facts = [
            (card == RED_THREE, f"Caught, a red 3 costs {rules.red_three_fine()}"),
            (is_black and rules.black_cost > 5, f"Caught, a black 3 costs {rules.black_cost}"),
            (is_black, "A 3 makes no meld, and stops the pile"),
            (is_wild(card) and rules.wild_books, "Only a pair of wilds can take it"),
            (is_wild(card), "A wild stops the pile"),
        ]
        return facts + super().safety(view, card)

    def uses(self, view: "View", card: int) -> "Facts":
        facts: Facts = [(view.melds.is_prized(card), f"Clean 7s are worth {view.rules.sevens}")]
        return facts + super().uses(view, card)
