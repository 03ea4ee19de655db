"""Asks the coach why a move is good, or better than another. It draws nothing."""

from engine.games import load_reasons
from ui.words import seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell


def reason(shell: "Shell", game: "Game", good: "Move", bad: "Move | None" = None) -> str:
    """Return the reason for a good move, or with `bad` given, the reason against that one."""

    def name_of(seat: int) -> str:
        return seat_name(game, seat)

    with shell.slot:
        reasons, view = load_reasons(game.rules.game), game.deal.view()
        if bad:
            return reasons.reason_against(view, bad, good, name_of)
        return reasons.reason_for(view, good, name_of)
