"""The table as it was, and a second try at one move."""

from ui import progress
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell


def run(shell: "Shell", game: "Game", place: int, better: "Move") -> "Move | None":
    """Return the new move, which is not played; or None if the player leaves."""
    shell.page.show("Review", ["", "Laying out the table..."], "")
    progress.rewind(shell, game, place)
    try:
        return Exercise(shell, game, "Find a better move", better).choose()
    except LeftTableError:
        return None
