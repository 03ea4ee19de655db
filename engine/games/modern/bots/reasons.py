"""The facts about risky melds, closed ranks and threes that speak for a move or against it."""

from engine.bots.reasons import BaseReasons
from engine.cards import NATURALS, is_wild, rank_name
from engine.games.modern.bots import principles
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import take_or_opening, way_out, without_three
from engine.games.modern.referee import pile_refusal, top_refusal
from engine.games.modern.specials import special_hand
from engine.games.modern.view import CAUGHT, CAUGHT_WITH, is_seven_or_ace
from engine.moves import DRAWING, MELD, SHOW, THREE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.reasons import Facts
    from engine.games.modern.view import View
    from engine.moves import Move


class Reasons(BaseReasons):
    principles = principles

    def ways(self, view: "View") -> "Move | None":
        if view.phase == DRAWING or not view.melds.opened:
            return take_or_opening(without_three(view))
        return way_out(view)

    def why_no_take(self, view: "View") -> str | None:
        return pile_refusal(view)

    def reason_for(self, view: "View", move: "Move") -> str:
        special = special_hand(view.hand, view.rules.specials)
        if move.action == SHOW and special:
            return f"{special[1]} scores {special[0]}"
        if move.action == THREE:
            return "A kept 3 bars any opening"
        return super().reason_for(view, move)

    def reason_against(self, view: "View", move: "Move", better: "Move") -> str:
        if better.action in (SHOW, THREE):
            return self.reason_for(view, better)
        if move.action == THREE:
            return "A kept 3 may make a straight"
        risk = move.groups and not _new_risk(view, better) and _new_risk(view, move)
        return risk or super().reason_against(view, move, better)

    def against_take(self, view: "View", take: "Move") -> str:
        after = view.after(take)
        for rank in NATURALS:
            if is_seven_or_ace(rank) and view.hand[rank] < CAUGHT_WITH <= after.hand[rank]:
                return f"With the pile you hold three {rank_name(rank)}"
        return _new_risk(view, take) or super().against_take(view, take)

    def for_waiting(self, view: "View", meld: "Move", throws_wild: bool = False) -> str:
        return _new_risk(view, meld) or super().for_waiting(view, meld, throws_wild)

    def for_meld(self, view: "View", move: "Move") -> str:
        if move.action == MELD and view.after(move).is_talon_due() and not view.melds.opened:
            return "Opening earns extra cards: a talon"
        return super().for_meld(view, move)

    def for_last_card(self, view: "View") -> str:
        is_out = not view.melds.going_out_refusal()
        return super().for_last_card(view) if is_out else "Your talon waits"

    def safety(self, view: "View", card: int) -> "Facts":
        rank, is_barred = rank_name(card), top_refusal(view.table, 1 - view.side, card)
        is_dear = is_seven_or_ace(card) and view.hand[card] >= CAUGHT_WITH
        facts: Facts = [
            (is_wild(card), "You hold only wilds"),
            (is_dear, f"Three {rank} in hand cost {CAUGHT}"),
            (is_barred, f"They can't meld three more {rank}"),
        ]
        return facts + super().safety(view, card)

    def dangers(self, view: "View", card: int) -> "Facts":
        is_open = not top_refusal(view.table, 1 - view.side, card)
        return [(is_true and is_open, words) for is_true, words in super().dangers(view, card)]


def _new_risk(view: "View", move: "Move") -> str | None:
    """Return a warning if the move starts a short risky meld, or None."""
    after = view.melds.after(move, view.table.top)
    for rank in RISKY_RANKS:
        if after.is_short(rank) and not view.melds.size[rank]:
            return f"A short meld of {rank_name(rank)} costs {-after.stake(rank)}"
    return None
