"""A person's seat, and the calls that give the slot to the turn, a bot or the coach."""

from badge.keys import DOWN, SELECT, START, A, B
from badge.slot import BOTS, IS_SOURCE, TURN
from engine.games import load_bot, load_coach
from engine.loader import load
from engine.moves import DRAWING
from engine.seating import NORMAL_LEVEL, PLAYER_KINDS, level_of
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
    shell.controls.attend()
    load("ui.table.turn")  # by itself, it has more room than under the game's turn
    shell.controls.attend()
    turn = load(f"ui.games.{shell.game_in_use}.turn").Turn
    shell.controls.attend()
    return turn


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
        narrator.controls.attend()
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
