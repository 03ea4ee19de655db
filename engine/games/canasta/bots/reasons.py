"""The facts about black threes, wilds and the frozen pile that speak for a move or against it."""

from engine.bots.reasons import BaseReasons
from engine.cards import BLACK_THREE, NATURALS, cards_in_words, is_wild, rank_name
from engine.games.canasta.bots import principles
from engine.games.canasta.plans import way_out, way_to_open, way_to_take
from engine.games.canasta.referee import must_take, pile_refusal
from engine.moves import DRAWING, TAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.reasons import Facts
    from engine.games.canasta.view import View
    from engine.moves import Move


class Reasons(BaseReasons):
    principles = principles

    def ways(self, view: "View") -> "Move | None":
        if view.phase == DRAWING:
            return way_to_take(view)
        return way_out(view) if view.melds.opened else way_to_open(view)

    def why_no_take(self, view: "View") -> str | None:
        return pile_refusal(view)

    def for_meld(self, view: "View", move: "Move") -> str:
        if move.action == TAKE and must_take(view):
            return "With no stock, you must"
        return super().for_meld(view, move)

    def safety(self, view: "View", card: int) -> "Facts":
        table = view.table
        guarded = cards_in_words(table.pile_size + 1)
        sure, *signs = super().safety(view, card)
        needs_pair = view.frozen_for(view.seat + 1) or not view.rules.take_with_wild
        return [
            (card == BLACK_THREE, "Safe: no one can take a black 3"),
            (is_wild(card) and not table.frozen, "Frozen, the pile needs a pair"),
            (is_wild(card), f"A wild guards these {guarded}"),
            (sure[0] and needs_pair, sure[1]),
        ] + signs

    def dangers(self, view: "View", card: int) -> "Facts":
        table = view.table
        fits = card in NATURALS and not table.frozen and table.melds_of(view.seat + 1).size[card]
        facts: Facts = [(fits, f"Their meld of {rank_name(card)} takes the pile")]
        can_be_taken = table.pile_size or view.rules.take_single
        return facts + super().dangers(view, card) if can_be_taken else []

    def uses(self, view: "View", card: int) -> "Facts":
        return super().uses(view, card) + [
            (card == BLACK_THREE, "Keep the 3 to stop a bigger pile")
        ]
