"""A game at the table: whose move it is, showing each move, and saving."""

from badge.keys import START, A, B
from engine import bots
from engine.cards import HOLDABLE
from engine.game import PERSON, PLAYER_KINDS
from engine.moves import DISCARD, DRAW, TAKE
from engine.referee import goes_out
from engine.table import DRAWING, OVER
from ui import cues, motion
from ui.table_scene import URGING
from ui.turn import Turn
from ui.words import YOU, a_card, describe, doing, seat_name, short_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from engine.view import View
    from ui.app import App

_BIG_PILE = 10


class LeftTableError(Exception):
    """Raised from the pause menu to go back to the title."""


class Match:
    def __init__(self, app: "App", game: "Game") -> None:
        self.app = app
        self.game = game
        self.turn: Turn | None = None  # while a person is choosing a move
        self.instruction = ""  # replaces the usual message during a lesson
        self.people = [seat for seat, kind in enumerate(game.seats) if kind == PERSON]
        self.viewer = self.people[0]  # the person whose cards are, or were last, on show
        self._covered = len(self.people) > 1  # whether the hand is hidden until its owner is here
        self._cursor = 0
        self._news = ""  # what the last move did
        self._shown_at = 0  # when it was shown
        self._skipping: int | None = None  # B skips every bot's turn, another key one turn
        self._told_to_stay = False
        self._saved_at = -1  # the length of the journal at the last save

    def play(self) -> bool:
        """True when the game has been played to its end, False if the player leaves it."""
        app, game = self.app, self.game
        app.controls.take_seconds()
        try:
            while True:
                self.play_hand()
                if game.winner() is not None:
                    return True
                self.save()
                app.visit("score_sheet", game)
                game.next_hand()
                self._saved_at = -1
        except LeftTableError:
            return False

    def play_hand(self) -> None:
        game = self.game
        table = game.deal.table
        self._covered = len(self.people) > 1
        dealing = doing(self.name(game.dealer), "deal")
        self._news = (
            "Meld or discard" if table.phase != DRAWING else f"Hand {game.hand_number}: {dealing}"
        )
        self.come_back()
        while table.phase != OVER:
            person = game.seats[table.turn] == PERSON
            self._show(self.persons_move() if person else self.bots_move())
        if table.went_out is None:
            self._announce("The stock has run out")
        else:
            name = self.name(table.went_out)
            self._announce(name + (" go out!" if name == YOU else " goes out!"))
        self._skipping = None
        self.linger(2)
        cues.glow(self.app, cues.DARK)

    def name(self, seat: int) -> str:
        return seat_name(self.game.seats, seat)

    def save(self) -> None:
        if self._saved_at != len(self.game.journal):
            self._saved_at = len(self.game.journal)
            self.app.save_game(self.game)
            if self.app.mention_trouble():
                self.app.hardware.display.root_group = self.app.scene.group

    def come_back(self) -> None:
        """Put the table on the screen, as it is now."""
        app = self.app
        app.scene.arrange(self.game.seats, self.game.rules.sides, self.viewer)
        app.scene.buttons.show("")
        self._announce(self._news)
        app.hardware.display.root_group = app.scene.group

    def pause(self) -> None:
        self.save()
        if self.app.visit("pause", self):
            raise LeftTableError
        self.come_back()

    def objection(self, move: "Move") -> str | None:
        return self.game.deal.refusal(move)

    def confirm(self, question: str) -> bool:
        app = self.app
        app.scene.say(question, URGING)
        app.scene.buttons.show("A:yes   B:no")
        asked = app.hardware.ticks()
        while True:
            key = app.controls.deliberate_press(asked)
            if key in (A, B):
                return key == A

    def advice(self) -> "tuple[Move, str]":
        self.app.scene.say("Thinking...")
        self.app.hardware.display.refresh()
        view = self.game.deal.view()
        move = self._think("expert", view)
        reason: str = self.app.visit("hint", view, move)
        return move, reason

    def persons_move(self) -> "Move":
        app, table = self.app, self.game.deal.table
        self._uncover(table.turn)
        self._skipping = None
        cues.glow(app, cues.GREEN)
        fresh_turn = table.phase == DRAWING and self.game.journal
        self.turn = Turn(self, self._cursor, "Your turn" if fresh_turn else self._news)
        move = self.turn.get_move()
        self._cursor = self.turn.cursor
        self.turn = None
        app.scene.point_at(None)
        app.scene.buttons.show("")
        return move

    def bots_move(self) -> "Move":
        """The bot thinks while the last move is still on show."""
        game, scene = self.game, self.app.scene
        view = game.deal.view()
        self.app.controls.tidy()
        if view.phase == DRAWING:
            self._told_to_stay = False
            if game.seats[view.seat - 1] == PERSON or not game.journal:
                self.save()
        view.may_go_out = not self._told_to_stay
        level = PLAYER_KINDS[game.seats[view.seat]]
        move = self._think(level, view)
        self.linger()
        if view.phase == DRAWING and self._skipping != B:
            self._skipping = None
        partners = [seat for seat in self.people if seat % game.rules.sides == view.side]
        if partners and view.hand_size > 1 and goes_out(view, move):
            self._uncover(partners[0])
            cues.sound(self.app, cues.YOUR_TURN)
            self._told_to_stay = not self.confirm(self.name(view.seat) + ": May I go out?")
            self._covered = len(self.people) > 1
            if self._told_to_stay:
                view.may_go_out = False
                move = self._think(level, view)
        scene.point_at(None, scene.hand_place(view.seat, 0))
        scene.buttons.show("B:skip   START:pause")
        return move

    def _think(self, level: str, view: "View") -> "Move":
        try:
            return bots.load(level)(view)
        except MemoryError:
            self.app.make_room()
            return bots.load(level)(view)

    def _uncover(self, seat: int) -> None:
        """Wait for the badge to reach this person."""
        if self._covered:
            self.linger()
            self.viewer = seat
            self.app.visit("cover", self)
            self._covered = False
            self.come_back()

    def _show(self, move: "Move") -> None:
        """Play a move, and let it be seen and heard."""
        app, deal = self.app, self.game.deal
        table = deal.table
        seat, card, taken, frozen = table.turn, table.top, table.pile_size, table.frozen
        melds = table.melds[seat % self.game.rules.sides]
        canastas, red_threes = melds.canastas, melds.red_threes
        before = bytes(deal.hands[seat])
        self.game.play(move)
        self._news = describe(self.name(seat), move, taken)
        if seat in self.people:
            self._covered = move.action == DISCARD and len(self.people) > 1
            if move.action == DRAW:
                card = self._tell_draw(before, deal.hands[seat], melds.red_threes > red_threes)
        elif move.action == DRAW and melds.red_threes > red_threes:
            self._news += " a red 3"
        app.scene.say(self._news)
        if self._skipping is None:
            motion.show_move(app, seat, move, card)
        self._announce(self._news)
        if self._skipping is None:
            self._cue(move, melds.canastas > canastas, taken, table.frozen and not frozen)
        cues.glow(app, cues.BLUE if table.frozen else cues.DARK)
        if move.action == DRAW or (seat in self.people and move.action == DISCARD):
            self._shown_at -= motion.pause_ms(app) * 2 // 3  # there is little to take in

    def _cue(self, move: "Move", made_canasta: bool, taken: int, froze: bool) -> None:
        app = self.app
        if made_canasta:
            app.visit("celebration", "CANASTA!", cues.CANASTA, app.scene.group)
        elif move.action == TAKE and taken >= _BIG_PILE:
            app.visit("celebration", f"{taken} CARDS!", cues.BIG_PILE, app.scene.group)
        elif froze:
            cues.sound(app, cues.FROZEN)
        elif move.action != DRAW:
            cues.sound(app, cues.CARD)

    def _tell_draw(self, before: bytes, hand: bytearray, red_three: bool) -> int:
        """Say what came, and put the cursor on it."""
        drawn = [card for card in HOLDABLE for _ in range(hand[card] - before[card])]
        if drawn:
            self._cursor = drawn[0]
            names = a_card(drawn[0]) if len(drawn) == 1 else " and ".join(map(short_card, drawn))
            self._news = ("A red 3! Then " if red_three else "You draw ") + names
        return self._cursor

    def _announce(self, news: str) -> None:
        view = self.game.deal.view(self.viewer)
        if self._covered:
            view.hand = bytearray(len(view.hand))
        self.app.scene.show(view)
        self.app.scene.say(news)
        self._shown_at = self.app.hardware.ticks()

    def linger(self, pauses: int = 1) -> None:
        controls = self.app.controls
        left = pauses * motion.pause_ms(self.app) - controls.since(self._shown_at)
        key = controls.press_within(max(0, left) if self._skipping is None else 0)
        if key == START:
            self.pause()
        elif key is not None:
            self._skipping = key
