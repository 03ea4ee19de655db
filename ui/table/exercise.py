"""A position to think about at the table. Nothing is saved, and B or START leaves."""

from badge.keys import A, B
from engine.moves import DISCARD
from ui.table.narrator import LeftTableError, Narrator
from ui.table.seats import PersonSeat, load_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell
    from ui.table.seats import Advice


class _Unpaused(Narrator):
    def pause(self, is_own_turn: bool = False) -> None:
        raise LeftTableError


class Exercise(PersonSeat):
    """Seats the player at the position of the seat on turn. SELECT shows `answer`."""

    gets_help = may_undo = is_coached = False

    def __init__(self, shell: "Shell", game: "Game", instruction: str, answer: "Move") -> None:
        narrator = _Unpaused(shell, game, lambda: False)
        narrator.viewer, narrator.news = game.deal.table.turn, instruction
        super().__init__(narrator)
        self.instruction, self.answer = instruction, answer
        self.peeked = False
        narrator.come_back()

    def advice(self) -> "Advice":
        self.peeked = True
        return self.answer, "Like this" if self.answer.action <= DISCARD else "Press B"

    def present(self, move: "Move", message: str) -> None:
        """Show a move on the table with a message, until a press."""
        narrator = self.narrator
        load_turn(narrator.shell)(narrator, self, "").show((move, message))
        narrator.scene.offer("A:go on")
        narrator.controls.wait_for((A, B))

    def back(self) -> None:
        raise LeftTableError
