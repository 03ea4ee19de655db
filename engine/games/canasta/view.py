"""What a seat sees of Canasta: the shared view, with this game's types."""

from engine.view import BaseView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.melds import Melds
    from engine.games.canasta.rules import Rules


class View(BaseView):
    rules: "Rules"
    melds: "Melds"

    def frozen_for(self, seat: int) -> bool:
        """Return whether the seat needs a natural pair to take the pile."""
        return self.table.frozen or not self.table.melds_of(seat).opened
