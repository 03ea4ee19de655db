"""The two kinds of seat. Each has `choose`, which returns a legal move for the seat on turn."""

from badge.keys import DOWN, SELECT, START, A, B
from badge.slot import BOTS, IS_SOURCE, TURN
from engine.game import STOOD_IN
from engine.games import load_bot, load_coach
from engine.loader import load
from engine.moves import DISCARD, DRAWING
from engine.seating import NORMAL, NORMAL_LEVEL, PERSON, PLAYER_KINDS, level_of
from ui import cues

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.deal import BaseDeal
    from engine.moves import Move
    from engine.view import BaseView
    from ui.interface import Shell, Turn
    from ui.table.narrator import Narrator

    Advice = tuple[Move | None, str]  # a move to pick out, and a message

MOST_PRINCIPLES = 12  # in a game
_WORTH_STARTING_MS = 100  # of a pause, for the coach to price a move in it


def think(shell: "Shell", kind: int, view: "BaseView") -> "Move":
    """Return the move of a kind of bot."""
    _call_bots(shell, view, level_of(kind) > NORMAL_LEVEL)
    bot = load_bot(view.rules.game, PLAYER_KINDS[kind])
    shell.controls.attend()
    return bot(view)


def price(shell: "Shell", view: "BaseView", move: "Move") -> "tuple[int, Move]":
    """Return the points that the coach expects a move to lose, and the move that loses none."""
    _call_bots(shell, view, True)
    coach = load_coach(view.rules.game)
    shell.controls.attend()
    return coach.price(view, move)


def _call_bots(shell: "Shell", view: "BaseView", needs_network: bool) -> None:
    """Give the bots the slot, and acknowledge presses while they load and think."""
    shell.slot.give_to(BOTS)
    view.while_thinking, view.make_room = shell.controls.attend, shell.slot.make_room
    shell.controls.attend()
    if needs_network:
        load("engine.bots.expert")
        shell.controls.attend()


def load_turn(shell: "Shell") -> "Any":
    """Give the turn the slot, and return the game's `Turn`."""
    shell.slot.give_to(TURN)
    if IS_SOURCE:  # by itself, it has more room to compile than under the game's turn
        load("ui.table.turn")
    return load(f"ui.games.{shell.game_in_use}.turn").Turn


class PersonSeat:
    """Opens a turn for the person, and answers the keys that need the slot for something else.

    Lessons and puzzles override the instruction, the refusals and the advice.
    """

    gets_help = may_undo = is_coached = True

    def __init__(self, narrator: "Narrator") -> None:
        self.narrator = narrator
        self.instruction = ""  # replaces the usual message
        self.proposes = True  # whether the turn works out a take or a way out for the player
        # For the coach: see ui/coach/pricing.py.
        self.unpriced: BaseDeal | None = None
        self.priced_to = 0
        self.prices = bytearray()
        self.slips = bytearray(narrator.game.rules.players * MOST_PRINCIPLES)

    def choose(self, advice: "Advice | None" = None) -> "Move":
        narrator, game = self.narrator, self.narrator.game
        narrator.uncover(game.deal.table.turn)
        narrator.skipping = None
        cues.glow(narrator.controls, cues.GREEN)
        news = narrator.news
        if game.deal.table.phase == DRAWING and game.journal:
            news = narrator.greeting or "Your turn"
        while True:
            key, move = self._take_presses(news, advice)
            advice = None
            if key != A:  # a hint or a page may need the copy's heap
                self.unpriced = None
            if key == SELECT:
                advice = self.advice()
            elif key == START:
                narrator.pause(True)
                advice = move, ""
            elif key == DOWN:
                narrator.show_cards_seen()
                advice = move, ""
            elif key == B:
                game.take_back_melds()
                news = "Your melds are back"
            elif not self._heeds_a_warning(move):
                return move

    def _take_presses(self, news: str, advice: "Advice | None") -> "tuple[int, Move]":
        narrator = self.narrator
        turn: Turn = load_turn(narrator.shell)(narrator, self, news)
        turn.show(advice)
        if narrator.save():  # while the player looks; but a notice has taken the turn's slot
            return self._take_presses(news, advice)
        narrator.turn = turn
        try:
            if IS_SOURCE or not self.is_coached:
                return turn.get_move()
            from ui.coach import notes

            return notes.move_from(turn, self)
        finally:
            narrator.turn = None

    def buttons(self, usual: str) -> str:
        """Return the line of buttons to show while no card is picked out."""
        return usual if self.gets_help else usual.replace(" SELECT:hint", "")

    def refusal(self, move: "Move") -> str | None:
        """Return why the person may not make this move, or None."""
        return self.narrator.game.deal.refusal(move)

    def advice(self) -> "Advice":
        """Answer SELECT."""
        if not self.gets_help:
            return None, "No hints in a challenge"
        with self.narrator.shell.slot:
            from ui.coach import hint

            return hint.run(self.narrator)

    def back(self) -> None:
        """Answer B when no card is picked out and there is no meld to take back."""

    def _heeds_a_warning(self, move: "Move") -> bool:
        if not (self.gets_help and self.narrator.controls.settings.warnings):
            return False
        with self.narrator.shell.slot:
            from ui.coach import warning

            return warning.run(self.narrator, move)


class BotSeat:
    """Has the bot think while the last move is still on show."""

    def __init__(self, person: PersonSeat) -> None:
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
