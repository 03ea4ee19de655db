"""What a turn of Hand and Foot proposes, and what it asks about."""

from engine.build_moves import move_from_counts
from engine.cards import BLACK_THREE, NATURALS, POINTS, RANKS, RED_THREE
from engine.games.hand_and_foot.plans import (
    in_books,
    way_to_clear,
    way_to_open,
    way_to_take,
    wild_opening,
)
from engine.games.hand_and_foot.referee import claim_refusal, refusal
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAWING, TAKE
from ui.table.staging import Staging
from ui.table.turn import BaseTurn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move


class _BookStaging(Staging):
    view: "View"

    def move(self) -> "Move":
        return in_books(self.view, super().move())


class Turn(BaseTurn):
    view: "View"
    staging_type = _BookStaging

    def way_to_take(self) -> "Move | None":
        return way_to_take(self.view)

    def claim_refusal(self, take: "Move") -> str | None:
        return claim_refusal(self.view, take)

    def propose(self) -> None:
        """Stage what adds to the melds, and put the cursor on a three: most turns do just that."""
        view = self.view
        if view.phase == DRAWING:
            return
        if view.hand[view.dearest_three()]:
            self.cursor = view.dearest_three()
        if not view.table.meld_moves:
            opened = view.melds.opened
            self.stage(
                way_to_clear(view)
                or (self._additions() if opened else wild_opening(view) or way_to_open(view))
            )

    def doubt_about(self, move: "Move") -> str | None:
        view = self.view
        if move.action == TAKE and view.pile[RED_THREE]:
            return f"Take {view.pile[RED_THREE]} red 3? Each -{view.rules.red_cost}"
        if view.goes_out(move) and view.hand_size > 1:
            return "Go out?"
        three = view.dearest_three()
        is_dear = three == RED_THREE or view.rules.black_cost > POINTS[BLACK_THREE]
        if move.action == DISCARD and view.hand[three] and is_dear and move.card != three:
            return "Keep the red 3?" if three else "Keep the black 3?"
        return super().doubt_about(move)

    def _additions(self) -> "Move | None":
        view, naturals = self.view, bytearray(RANKS)
        for rank in NATURALS:
            size = view.melds.size[rank]
            room = CANASTA - size if view.melds.restarts else view.hand[rank]
            naturals[rank] = min(view.hand[rank], room) if size else 0
        move = move_from_counts(view, naturals, bytearray(RANKS))
        return None if refusal(view, move) else move
