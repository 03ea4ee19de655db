"""Seat controllers. Each has `choose`, which returns the legal move of the seat on turn."""

from badge.keys import DOWN, SELECT, START, B
from engine.bots.grades import BLUNDER_POINTS
from engine.game import HINTED
from engine.games import load_bot
from engine.loader import Borrowing, load
from engine.phases import DRAWING
from engine.seating import PERSON, PLAYER_KINDS
from ui import cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from engine.moves import Move
    from engine.view import BaseView
    from ui.interface import Shell, Turn
    from ui.table.narrator import Narrator

    Answer = TypeVar("Answer")
    Advice = tuple[Move | None, str]


def patiently(shell: "Shell", work: "Callable[[], Answer]") -> "Answer":
    """If it finds no room in the heap, make some and try once more."""
    try:
        return work()
    except MemoryError:
        pass  # tried again below, where the error no longer holds on to anything
    shell.make_room()
    return work()


def if_there_is_room(shell: "Shell", work: "Callable[[], Answer]") -> "Answer | None":
    """For the network, which needs the most heap, and which a game can go on without."""
    try:
        return patiently(shell, work)
    except MemoryError:
        pass
    shell.make_room()
    return None


def think(narrator: "Narrator", level: str, view: "BaseView") -> "Move":
    game = narrator.game.rules.game
    move = if_there_is_room(narrator.shell, lambda: load_bot(game, level)(view))
    return move or load_bot(game, "normal")(view)


class PersonSeat:
    """It is also the turn's coach: it gives the instruction, the objections and the advice."""

    heeds_warnings = may_undo = True

    def __init__(self, narrator: "Narrator") -> None:
        self.narrator = narrator
        self.instruction = ""  # replaces the usual message
        self.proposes = True  # whether the turn works out a take or a way out for the player

    def choose(self) -> "Move":
        narrator, game = self.narrator, self.narrator.game
        narrator.uncover(game.deal.table.turn)
        narrator.skipping = None
        cues.glow(narrator.controls, cues.GREEN)
        news = narrator.news
        if game.deal.table.phase == DRAWING and game.journal:
            news = narrator.greeting or "Your turn"
        advice = None
        while True:
            key, move = self._enter_somehow(news, advice)
            advice = None
            if key == SELECT:
                advice = self.advice()
            elif key == START:
                narrator.pause(True)
                advice = move, ""
            elif key == DOWN:
                narrator.shell.drop_turn()
                narrator.shell.visit("memory", narrator, game.deal.view())
                narrator.come_back()
                advice = move, ""
            elif key == B:
                narrator.shell.visit("undo", narrator)
                news = "Your melds are back"
            elif not self.is_thought_better_of(move):
                return move

    def _enter_somehow(self, news: str, advice: "Advice | None") -> "tuple[int, Move]":
        """Like `patiently`, in less stack. The last try goes without the search for a proposal."""
        for _ in range(2):
            try:
                return self._enter(news, advice)
            except MemoryError:
                pass
            self.narrator.shell.make_room()
        proposes, self.proposes = self.proposes, False
        entered = self._enter(news, advice)
        self.proposes = proposes
        return entered

    def _enter(self, news: str, advice: "Advice | None") -> "tuple[int, Move]":
        """The last key, and the move or its draft."""
        narrator, shell = self.narrator, self.narrator.shell
        shell.is_tight = shell.is_tight or narrator.controls.hardware.is_crowded()
        if shell.is_tight:
            shell.drop_bots()
            load("ui.table.turn")  # by itself, for it needs the largest gaps
        module = f"ui.games.{narrator.game.rules.game}.turn"
        turn: Turn = load(module).Turn(narrator, self, news)
        if shell.is_tight:
            shell.drop_bots()  # a proposal may have loaded some of their code
        narrator.turn = turn
        try:
            move = turn.get_move(advice)
        finally:
            narrator.turn = None
        if move:
            narrator.scene.point_at(None)
            narrator.scene.offer("")
        return turn.asked, move or turn.draft()

    def offer(self, buttons: str) -> str:
        """The line of buttons while no card is picked out."""
        return buttons

    def objection(self, move: "Move") -> str | None:
        return self.narrator.game.deal.refusal(move)

    def is_thought_better_of(self, move: "Move") -> bool:
        """Whether the player heeds a warning against this legal move."""
        narrator = self.narrator
        if not (self.heeds_warnings and narrator.controls.settings.warnings):
            return False
        narrator.game.marks |= HINTED
        narrator.shell.drop_turn()
        lost, better = narrator.shell.visit("price", narrator.game, move) or (0, move)
        return lost >= BLUNDER_POINTS and bool(
            narrator.shell.visit("warning", narrator, move, lost, better)
        )

    def advice(self) -> "tuple[Move | None, str]":
        narrator = self.narrator
        narrator.scene.say("Thinking...")
        narrator.controls.hardware.display.refresh()
        narrator.game.marks |= HINTED
        narrator.save()
        narrator.shell.drop_turn()
        with Borrowing():  # its words need the room
            move = think(narrator, "expert", narrator.game.deal.view())
        reason: str = narrator.shell.visit("hint", narrator, move)
        return move, reason

    def back(self) -> None:
        """B, with no card picked out and no meld to take back."""


class BotSeat:
    def __init__(self, narrator: "Narrator") -> None:
        self.narrator = narrator
        self._told_to_stay = False

    def choose(self) -> "Move":
        """The bot thinks while the last move is still on show."""
        narrator, game = self.narrator, self.narrator.game
        view = game.deal.view()
        narrator.shell.drop_turn()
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
        if view.hand_size > 1 and view.goes_out(move) and self._is_told_to_stay(view, move):
            view.may_go_out = False
            move = think(narrator, level, view)
        narrator.scene.point_at(None, narrator.scene.hand_place(view.seat, 0))
        narrator.scene.offer("B:skip   START:pause")
        return move

    def _is_told_to_stay(self, view: "BaseView", move: "Move") -> bool:
        narrator = self.narrator
        for seat in narrator.game.rules.seats_of(view.side):
            if seat in narrator.people:
                narrator.uncover(seat)
                cues.sound(narrator.controls, cues.YOUR_TURN)
                self._told_to_stay = not narrator.shell.visit("may_i_go_out", narrator, move)
                narrator.cover()
                break
        return self._told_to_stay
