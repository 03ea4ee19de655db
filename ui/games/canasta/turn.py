"""What a turn of Canasta proposes."""

from engine.games.canasta.plans import way_out, way_to_take
from engine.games.canasta.referee import claim_refusal, must_take
from engine.moves import DRAWING
from ui.table.turn import BaseTurn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move


class Turn(BaseTurn):
    most_seats_priced = 6  # its code and its table leave more heap than the other games'

    def way_to_take(self) -> "Move | None":
        return way_to_take(self.view)

    def claim_refusal(self, take: "Move") -> str | None:
        return claim_refusal(self.view, take)

    def propose(self) -> None:
        if self.view.phase != DRAWING:
            if self.view.hand_size == 1:
                self.stage(way_out(self.view))
        elif must_take(self.view):
            self.on_pile, self.news = True, "No stock: take the pile"
