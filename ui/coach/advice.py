"""Asks the coach what a move costs, and why another is better. It draws nothing."""

from badge.slot import BOTS
from engine.games import load_coach, load_reasons
from ui.words import seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell


def price(shell: "Shell", game: "Game", move: "Move") -> "tuple[int, Move]":
    """Return the points that a move of the seat on turn loses, and the move that loses none."""
    shell.slot.give_to(BOTS)
    view = game.deal.view()
    view.while_thinking = shell.controls.attend
    return load_coach(game.rules.game).price(view, move)


def reason(shell: "Shell", game: "Game", good: "Move", bad: "Move | None" = None) -> str:
    """Return the reason for a good move, or with `bad` given, the reason against that one."""

    def name_of(seat: int) -> str:
        return seat_name(game, seat)

    with shell.slot:
        reasons, view = load_reasons(game.rules.game), game.deal.view()
        if bad:
            return reasons.reason_against(view, bad, good, name_of)
        return reasons.reason_for(view, good, name_of)
