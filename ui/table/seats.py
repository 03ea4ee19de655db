"""Seat controllers. Each has `choose`, which returns the legal move of the seat on turn."""

from badge.keys import B
from engine.games import load_bot
from engine.loader import load
from engine.phases import DRAWING
from engine.seating import PERSON, PLAYER_KINDS
from ui import cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.interface import View
    from engine.moves import Move
    from ui.interface import Turn
    from ui.table.narrator import Narrator


def think(narrator: "Narrator", level: str, view: "View") -> "Move":
    game = narrator.game.rules.game
    try:
        return load_bot(game, level)(view)
    except MemoryError:
        pass  # tried again below, where the error no longer holds on to anything
    narrator.shell.make_room()
    return load_bot(game, level)(view)


class PersonSeat:
    """It is also the turn's coach: it gives the instruction, the objections and the advice."""

    def __init__(self, narrator: "Narrator") -> None:
        self.narrator = narrator
        self.instruction = ""  # replaces the usual message

    def choose(self) -> "Move":
        narrator, game = self.narrator, self.narrator.game
        narrator.uncover(game.deal.table.turn)
        narrator.skipping = None
        cues.glow(narrator.controls, cues.GREEN)
        news = "Your turn" if game.deal.table.phase == DRAWING and game.journal else narrator.news
        turn: Turn = load(f"ui.games.{game.rules.game}.turn").Turn(narrator, self, news)
        narrator.turn = turn
        move = turn.get_move()
        narrator.turn = None
        narrator.scene.point_at(None)
        narrator.scene.buttons.show("")
        return move

    def objection(self, move: "Move") -> str | None:
        return self.narrator.game.deal.refusal(move)

    def advice(self) -> "tuple[Move, str]":
        narrator = self.narrator
        narrator.scene.say("Thinking...")
        narrator.controls.hardware.display.refresh()
        view = narrator.game.deal.view()
        move = think(narrator, "expert", view)
        reason: str = narrator.shell.visit_game("hint", view, move)
        return move, reason


class BotSeat:
    def __init__(self, narrator: "Narrator") -> None:
        self.narrator = narrator
        self._told_to_stay = False

    def choose(self) -> "Move":
        """The bot thinks while the last move is still on show."""
        narrator, game = self.narrator, self.narrator.game
        view = game.deal.view()
        narrator.controls.tidy()
        if view.phase == DRAWING:
            self._told_to_stay = False
            if game.seats[game.rules.seat_after(view.seat, -1)] == PERSON or not game.journal:
                narrator.save()
        view.may_go_out = not self._told_to_stay
        level = PLAYER_KINDS[game.seats[view.seat]]
        move = think(narrator, level, view)
        narrator.linger()
        if view.phase == DRAWING and narrator.skipping != B:
            narrator.skipping = None
        if view.hand_size > 1 and game.deal.goes_out(move) and self._is_told_to_stay(view):
            view.may_go_out = False
            move = think(narrator, level, view)
        narrator.scene.point_at(None, narrator.scene.hand_place(view.seat, 0))
        narrator.scene.buttons.show("B:skip   START:pause")
        return move

    def _is_told_to_stay(self, view: "View") -> bool:
        narrator = self.narrator
        for seat in narrator.game.rules.seats_of(view.side):
            if seat in narrator.people:
                narrator.uncover(seat)
                cues.sound(narrator.controls, cues.YOUR_TURN)
                question = narrator.name(view.seat) + ": May I go out?"
                self._told_to_stay = not narrator.confirm(question)
                narrator.cover()
                break
        return self._told_to_stay
