"""A bot's seat at the table. It is loaded only during a hand."""

from badge.keys import B
from badge.slot import IS_SOURCE, forget_failed_imports
from engine.game import STOOD_IN
from engine.moves import DISCARD, DRAWING
from engine.seating import NORMAL, NORMAL_LEVEL, PERSON, level_of
from ui.table.seats import load_turn, think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from engine.view import BaseView
    from ui.table.seats import PersonSeat

_WORTH_STARTING_MS = 100  # of a pause, for the coach to price a move in it


class BotSeat:
    """Has the bot think while the last move is still on show."""

    def __init__(self, person: "PersonSeat") -> None:
        self.narrator, self._person = person.narrator, person
        self._told_to_stay = False

    def choose(self) -> "Move":
        narrator, game = self.narrator, self.narrator.game
        view, rules = game.deal.view(), game.rules
        narrator.controls.draw_and_collect()
        if view.phase == DRAWING:
            self._told_to_stay = False
            if game.seats[rules.seat_after(view.seat, -1)] == PERSON or not game.journal:
                narrator.save()
                narrator.controls.attend()
        view.may_go_out = not self._told_to_stay
        move = self._think(view)
        while self._person.unpriced and narrator.pause_left() > _WORTH_STARTING_MS:
            from ui.coach import pricing

            pricing.price_next(self._person)
        if move.action == DISCARD and game.seats[rules.seat_after(view.seat)] == PERSON:
            narrator.controls.attend()
            load_turn(narrator.shell)  # during the pause, so that the person never waits for it
        narrator.wait_after_move()
        if view.phase == DRAWING and narrator.skipping != B:
            narrator.skipping = None
        if view.hand_size > 1 and view.goes_out(move) and self._is_told_to_stay(view, move):
            view.may_go_out = False
            move = self._think(view)
        narrator.scene.point_at(None, narrator.scene.hand_place(view.seat, 0))
        narrator.scene.offer("B:skip   START:pause")
        return move

    def _think(self, view: "BaseView") -> "Move":
        """Return the bot's move. A --source bundle may have to let `normal` stand in for it."""
        narrator, game = self.narrator, self.narrator.game
        kind = game.seats[view.seat]
        if not (IS_SOURCE and level_of(kind) > NORMAL_LEVEL):
            return think(narrator.shell, kind, view)
        if not game.marks & STOOD_IN:
            try:
                return think(narrator.shell, kind, view)
            except MemoryError:
                game.marks |= STOOD_IN
            narrator.shell.slot.free()
            forget_failed_imports()
            narrator.save()
            narrator.shell.show_notice("stand-in")
            narrator.come_back()
        return think(narrator.shell, NORMAL, view)

    def _is_told_to_stay(self, view: "BaseView", move: "Move") -> bool:
        """Ask the bot's partner, if that is a person, whether it may go out."""
        narrator = self.narrator
        for seat in narrator.game.rules.seats_of(view.side):
            if seat in narrator.people:
                with narrator.shell.slot:
                    from ui.play import may_i_go_out

                    self._told_to_stay = not may_i_go_out.run(narrator, seat, move)
                break
        return self._told_to_stay
