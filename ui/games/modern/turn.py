"""What a turn of Modern proposes, its two extra moves, and the penalties that it asks about."""

from engine.cards import ACE, BLACK_THREE, POINTS, RED_THREE, SEVEN, rank_name
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import discards, take_or_opening, way_out, way_to_open, without_three
from engine.games.modern.referee import claim_refusal, opening_points
from engine.games.modern.specials import special_hand
from engine.games.modern.view import CAUGHT, CAUGHT_WITH, TALON_STOCK
from engine.moves import DISCARD, DRAW, DRAWING, MELD, SHOW, TAKE, THREE, Move
from ui.table.turn import BaseTurn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import View


class Turn(BaseTurn):
    most_seats_priced = 2

    view: "View"

    def way_to_take(self) -> Move | None:
        return take_or_opening(self.view)

    def claim_refusal(self, take: Move) -> str | None:
        three = "Lay out your 3 first: B" if self.view.threes_held() else None
        return claim_refusal(self.view, take) or three

    def opening_points(self, move: Move) -> int:
        return move.points(POINTS) if self.view.melds.opened else opening_points(move)

    def move_at_cursor(self) -> Move:
        return Move(THREE) if self.cursor in (BLACK_THREE, RED_THREE) else super().move_at_cursor()

    def propose(self) -> None:
        view, special = self.view, self._special()
        is_drawing = view.phase == DRAWING
        allowed = [] if is_drawing else discards(view)
        if allowed and self.cursor not in allowed:
            self.cursor = allowed[0]
        if special:
            self.on_b, self.news = (Move(SHOW), "show"), f"{special[1]}! Worth {special[0]}"
        elif view.threes_held():
            self.on_b = Move(THREE), "3 up"
            if take_or_opening(without_three(view)):
                self.news = "Lay out your 3 to " + ("take" if is_drawing else "open")
        elif not is_drawing and not view.melds.opened:
            self.stage(way_to_open(view))
        elif not is_drawing and view.hand_size > 1 and way_out(view):
            self.news = "You can go out!"

    def doubt_about(self, move: Move) -> str | None:
        view, special = self.view, self._special()
        if special and move.action != SHOW:
            return f"Give up {special[1]}?"
        if move.action == THREE:
            return "Lay out your 3?" if view.phase == DRAWING else None  # B also skips the bots
        if move.action in (SHOW, DRAW):
            return super().doubt_about(move)
        after = view if move.action == DISCARD else view.after(move)
        for rank in RISKY_RANKS:
            if after.melds.is_short(rank) and (not view.melds.size[rank] or view.goes_out(move)):
                return f"Short {rank_name(rank)}: risk {-after.melds.stake(rank)}?"
        for rank in (SEVEN, ACE) if move.action != MELD and self._may_end_soon() else ():
            is_new = move.action == TAKE and view.hand[rank] < CAUGHT_WITH
            if after.hand[rank] >= CAUGHT_WITH and (
                is_new or (move.action == DISCARD and move.card not in (SEVEN, ACE))
            ):
                return f"Hold three {rank_name(rank)}: risk {CAUGHT}?"
        return super().doubt_about(move)

    def _special(self) -> tuple[int, str] | None:
        view = self.view
        is_possible = view.phase != DRAWING and not view.melds.opened
        return special_hand(view.hand, view.rules.specials) if is_possible else None

    def _may_end_soon(self) -> bool:
        """Whether the stock is low, or a side could make its second canasta and go out."""
        table = self.view.table
        canastas = max(melds.canastas for melds in table.melds)
        return table.stock_size < TALON_STOCK or canastas >= table.rules.books_to_go_out() - 1
