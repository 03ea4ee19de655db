"""A game at the table: ask the seat for its move, play it, tell it, and save."""

from engine.phases import OVER
from engine.seating import PERSON
from ui.table.narrator import LeftTableError, Narrator
from ui.table.seats import BotSeat, PersonSeat, patiently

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
        self.last_saved: object = None  # what had happened by the last save

    def play(self) -> str | None:
        """Until it ends or the player leaves. Returns the next screen, if not the title."""
        game, shell = self.game, self.narrator.shell
        shell.controls.take_seconds()
        try:
            while True:
                self.play_hand()
                if game.winner() is not None:
                    break
                self.save()
                self.look_back()
                shell.visit("feats_won", game)
                game.next_hand()
        except LeftTableError:
            return None
        outcome = shell.visit("result", game)  # logged before anything waits for a press
        self.narrator.save = lambda: None
        self.look_back()
        shell.visit("game_over", game, outcome)
        shell.visit("feats_won", game)
        return None

    def play_hand(self) -> None:
        game = self.game
        self.narrator.begin_hand()
        while game.deal.table.phase != OVER:  # taking melds back makes a new deal
            seat = game.deal.table.turn
            move = self.controllers[seat].choose()
            patiently(self.narrator.shell, game.make_journal_room)
            self.narrator.tell(seat, move, game.play(move))
        self.narrator.end_hand()
        self.narrator.shell.drop_bots()
        self.narrator.shell.drop_turn()

    def look_back(self) -> None:
        """The last table, the score sheet, and the review for those who want it."""
        narrator = self.narrator
        narrator.shell.visit("last_table", narrator)
        while narrator.shell.visit("score_sheet", self.game):
            narrator.shell.visit("review", narrator)

    def save(self) -> None:
        """The seats call this when the player has something to look at meanwhile."""
        game, shell = self.game, self.narrator.shell
        happened = game.hand_number, len(game.journal), game.marks, game.reviews
        if self.last_saved != happened:
            self.last_saved = happened
            patiently(shell, lambda: shell.save_game(game))
            if shell.mention_trouble():
                shell.controls.hardware.display.root_group = self.narrator.scene.group
