"""Records the first try at a challenge."""

from badge.store.challenges import Tries
from engine.games import number_of
from ui.feats import OUTPLAYED, award

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", deal: int, lead: int, experts: int) -> None:
    player = app.settings.sitters[0]
    Tries(app.store, player, number_of(app.game_in_use)).finish(deal, lead, experts)
    if lead > experts:
        award(app, player, 1 << OUTPLAYED)
