"""A game at the table: ask the seat for its move, play it, tell it, and save."""

from engine.phases import OVER
from engine.seating import PERSON
from ui.table.narrator import LeftTableError, Narrator
from ui.table.seats import BotSeat, PersonSeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell
    from ui.table.scene import TableScene

    class Controller(Protocol):
        def choose(self) -> Move: ...


class Match:
    def __init__(self, shell: "Shell", scene: "TableScene", game: "Game") -> None:
        self.game = game
        self.narrator = narrator = Narrator(shell, scene, game, self.save)
        person, bot = PersonSeat(narrator), BotSeat(narrator)
        self.controllers: list[Controller] = [
            person if kind == PERSON else bot for kind in game.seats
        ]
        self._saved_at = -1  # the length of the journal at the last save

    def play(self) -> bool:
        """True when the game has been played to its end, False if the player leaves it."""
        game, shell = self.game, self.narrator.shell
        shell.controls.take_seconds()
        try:
            while True:
                self.play_hand()
                if game.winner() is not None:
                    return True
                self.save()
                shell.drop_bots()
                shell.visit("score_sheet", game)
                game.next_hand()
                self._saved_at = -1
        except LeftTableError:
            return False

    def play_hand(self) -> None:
        table = self.game.deal.table
        self.narrator.begin_hand()
        while table.phase != OVER:
            seat = table.turn
            move = self.controllers[seat].choose()
            self.narrator.tell(seat, move, self.game.play(move))
        self.narrator.end_hand()

    def save(self) -> None:
        """The seats call this when the player has something to look at meanwhile."""
        if self._saved_at != len(self.game.journal):
            self._saved_at = len(self.game.journal)
            shell = self.narrator.shell
            shell.save_game(self.game)
            if shell.mention_trouble():
                shell.controls.hardware.display.root_group = self.narrator.scene.group
