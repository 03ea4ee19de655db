"""A game at the table: ask the seat for its move, play it, tell it, and save."""

from badge.slot import IS_BADGE, TemporaryImports
from engine.game import CUP
from engine.moves import OVER
from engine.saves.write import pack_up_to_moves
from engine.seating import PERSON
from ui.table.narrator import LeftTableError, Narrator
from ui.table.seats import PersonSeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell


class Match:
    """Plays a whole game; or the `challenge` of that number, which is one unsaved hand.

    Lessons and puzzles override `run`.
    """

    def __init__(self, shell: "Shell", game: "Game", challenge: int = 0) -> None:
        self.shell, self.game, self.challenge = shell, game, challenge
        self.narrator = Narrator(shell, game, self.save)
        self.person = PersonSeat(self.narrator)
        self.person.gets_help = not challenge
        self._last_saved: object = None  # what had happened by the last save

    def play(self) -> None:
        """Play until the match ends or the player leaves the table."""
        self.shell.match = self
        try:
            self.run()
        except LeftTableError:
            pass
        finally:
            self.shell.match = None
            self.shell.slot.free()

    def _pack_the_deal(self) -> None:
        """Copy the deal into the heap's lowest gaps: it was made among garbage."""
        if IS_BADGE:
            with self.shell.slot:
                from engine.copying import copy_of

                self.shell.hardware.collect()
                self.game.deal = copy_of(self.game.deal)
            self.shell.hardware.collect()

    def run(self) -> None:
        self.shell.controls.take_seconds()
        while True:
            self._pack_the_deal()
            self.play_hand()
            self.end_hand()
            if self.challenge or self.game.winner() is not None:
                return
            with self.shell.slot:  # for the shuffle's code
                self.shell.hardware.collect()  # so that the new deal is not made among garbage
                self.game.next_hand()
            self.save()  # now, because the store holds the journal that has just been emptied

    def play_hand(self, tutor: PersonSeat | None = None) -> None:
        """Play to the hand's end. A `tutor` chooses the moves of every seat."""
        game, slot = self.game, self.shell.slot
        self.narrator.begin_hand()
        slot.free()
        with TemporaryImports():  # the review has no room beside these
            from ui.table import bot_seat, telling

            bot = bot_seat.BotSeat(self.person)
            if game.marks & CUP and game.hand_number == 1 and not game.journal:
                self.narrator.remark("hello")
            while game.deal.table.phase != OVER:
                seat = game.deal.table.turn
                move = (tutor or (self.person if game.seats[seat] == PERSON else bot)).choose()
                if game.is_journal_full():  # it moves to a larger gap, which needs the slot's room
                    slot.free()
                    self.shell.hardware.collect()
                    game.grow_journal()
                telling.tell(self.narrator, seat, move, game.play(move))
            slot.free()
        self.person.unpriced = None
        self.narrator.end_hand()

    def end_hand(self) -> None:
        with self.shell.slot:
            from ui.play import hand_over

            hand_over.run(self.person, self.challenge)

    def save(self) -> bool:
        """Save the game if it has changed. Returns whether a notice took over the screen."""
        game, shell = self.game, self.shell
        happened = game.hand_number, len(game.journal), game.marks, game.reviews
        is_logged = game.winner() is not None
        if self.challenge or is_logged or self._last_saved == happened:
            return False
        self._last_saved = happened
        shell.controls.attend()
        shell.controls.acknowledge()
        game.seconds += shell.controls.take_seconds()
        shell.store.hold_game(pack_up_to_moves(game), game.journal)
        shell.store.save()
        if not shell.mention_trouble():
            return False
        self.narrator.come_back()
        return True
