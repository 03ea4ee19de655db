"""The facts about risky melds, closed ranks and threes that speak for a move or against it."""

from engine.bots.reasons import BaseReasons
from engine.cards import NATURALS, card_name, is_wild, rank_name
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import take_or_opening, without_three
from engine.games.modern.referee import LONGEST_FOR_A_TAKE, pile_refusal
from engine.games.modern.specials import special_hand
from engine.games.modern.view import CAUGHT, CAUGHT_WITH, is_seven_or_ace
from engine.melds import CANASTA
from engine.moves import DRAWING, SHOW, THREE
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.games.modern.view import View
    from engine.moves import Move


class Reasons(BaseReasons):
    def reason_for(self, view: "View", move: "Move", name_of: "Callable[[int], str]") -> str:
        special = special_hand(view.hand, view.rules.specials)
        if move.action == SHOW and special:
            return f"{special[1]} scores {special[0]}"
        if move.action != THREE:
            return super().reason_for(view, move, name_of)
        if take_or_opening(without_three(view)):
            return "Without the 3 you can " + ("take the pile" if view.phase == DRAWING else "open")
        return "A new card replaces it"

    def for_draw(self, view: "View") -> str:
        take = take_or_opening(without_three(view))
        risk = take and _new_risk(view, view.after(take))
        return risk or self.for_leaving_pile(view, take, pile_refusal(view))

    def for_meld(self, view: "View", move: "Move", after: "View") -> str:
        for rank in RISKY_RANKS:
            stake = after.melds.stake(rank)
            if stake > 0 >= view.melds.stake(rank):
                return f"This canasta of {rank_name(rank)} scores {stake}"
        return super().for_meld(view, move, after)

    def against_meld(self, view: "View", move: "Move", better: "Move", after: "View") -> str | None:
        if better.action == SHOW:
            return None
        risk = (
            None
            if better.groups and _new_risk(view, view.after(better))
            else _new_risk(view, after)
        )
        for rank, _, _, _ in () if risk or better.groups else move.groups:
            size = after.melds.size[rank]
            if rank in NATURALS and view.melds.size[rank] <= LONGEST_FOR_A_TAKE < size < CANASTA:
                risk = f"Then a pair of {rank_name(rank)} can't take the pile"
        return risk or super().against_meld(view, move, better, after)

    def for_discard(self, view: "View", card: int, them: str) -> str:
        table, rank = view.table, rank_name(card)
        next_seat = view.rules.seat_after(view.seat)
        if view.hand_size == 1:
            return "Your talon waits" if view.melds.going_out_refusal() else "Discard it to go out"
        if is_wild(card):
            return "You hold only wilds"
        if is_seven_or_ace(card) and view.hand[card] >= CAUGHT_WITH:
            return f"Three {rank} in hand at the end cost {CAUGHT}"
        if table.is_closed(1 - view.side, card):
            return f"{rank} are closed: {them} can't take the pile"
        if table.melds_of(next_seat).size[card] > LONGEST_FOR_A_TAKE:
            return f"Their {rank} have no room for a take"
        if unseen_cards(view)[card] + table.picked_up[next_seat][card] < 2:
            return f"{them} can't hold two {rank}: the rest are seen"
        return super().for_discard(view, card, them)

    def against_discard(self, view: "View", card: int, better: int, them: str) -> str | None:
        if card not in NATURALS or (is_seven_or_ace(better) and view.hand[better] >= CAUGHT_WITH):
            return None
        if view.melds.is_short(card):
            return f"Your short meld needs every {card_name(card)}"
        is_safe = view.table.is_closed(1 - view.side, card)
        is_safe = is_safe or view.table.melds_of(view.seat + 1).size[card] > LONGEST_FOR_A_TAKE
        return None if is_safe else super().against_discard(view, card, better, them)


def _new_risk(view: "View", after: "View") -> str | None:
    """Return a warning if the move from `view` to `after` starts a short risky meld, or None."""
    for rank in RISKY_RANKS:
        if after.melds.is_short(rank) and not view.melds.size[rank]:
            return f"Short of seven, the {rank_name(rank)} cost {-after.melds.stake(rank)}"
    return None
