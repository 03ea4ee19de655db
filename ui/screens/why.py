"""The reason for a move or against it, if its words find room. It shows nothing."""

from engine.games import load_reasons
from ui.words import seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(app: "App", game: "Game", good: "Move", bad: "Move | None" = None) -> str:
    for _ in range(2):  # not `if_there_is_room`: a review has no stack left for it
        try:
            return _reason(game, good, bad)
        except MemoryError:
            pass
        app.make_room()
    return "No room to say why"


def _reason(game: "Game", good: "Move", bad: "Move | None") -> str:
    """Apart, so that nothing holds on to the reasons' code while room is made."""

    def name_of(seat: int) -> str:
        return seat_name(game, seat)

    reasons, view = load_reasons(game.rules.game), game.deal.view()
    if bad:
        return reasons.reason_against(view, bad, good, name_of)
    return reasons.reason_for(view, good, name_of)
