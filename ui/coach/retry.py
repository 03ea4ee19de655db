"""The table as it was, with the move that was played picked out, and a second try at it."""

from engine.moves import MELD
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell


class _Retry(Exercise):
    played: "Move"

    def refusal(self, move: "Move") -> str | None:
        played = self.played
        is_same = (move.action, move.card) == (played.action, played.card)
        if is_same and sorted(move.groups) == sorted(played.groups):
            return "You played that. " + ("B undoes" if move.action == MELD else "Try again")
        return super().refusal(move)


def run(shell: "Shell", game: "Game", played: "Move", better: "Move") -> "Move | None":
    """Return the new move, which is not played; or None if the player leaves."""
    seat = _Retry(shell, game, "Find a better move", better)
    seat.played = played
    try:
        return seat.choose((played, "You played this. Do better"))
    except LeftTableError:
        return None
