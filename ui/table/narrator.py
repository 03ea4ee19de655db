"""Tells the people at the table what happens, at a pace that they can follow."""

from badge.keys import START, A, B
from badge.slot import IS_SOURCE
from engine.moves import DRAWING
from engine.seating import PERSON
from ui import cues
from ui.table import motion
from ui.table.scene import URGING
from ui.words import YOU, doing, seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.game import Game
    from ui.interface import Shell, Turn

REMARKS_A_HAND = 2


class LeftTableError(Exception):
    """Raised from the pause menu to go back to the title."""


class Narrator:
    """Keeps the table on the screen up to date, and opens the screens that interrupt it."""

    def __init__(self, shell: "Shell", game: "Game", save: "Callable[[], bool]") -> None:
        self.shell, self.scene, self.game, self.save = shell, shell.scene, game, save
        self.controls = shell.controls
        self.people = [seat for seat, kind in enumerate(game.seats) if kind == PERSON]
        self.viewer = self.people[0]  # the person whose cards are, or were last, on show
        self.turn: Turn | None = None  # while a person is choosing a move
        self.cursor = 0  # the card that it was last on
        self.news = ""  # what the last move did
        self.greeting = ""  # and what it did for the seat that is now to draw
        self.skipping: int | None = None  # B skips every bot's turn, another key one turn
        self.is_covered = False  # whether the hand is hidden until its owner is here
        self.shown_at = 0
        self.remarks_left = 0  # that the rival may still make in this hand

    def name(self, seat: int) -> str:
        return seat_name(self.game, seat)

    def begin_hand(self) -> None:
        game = self.game
        self.cover()
        self.greeting = ""
        dealing = f"Hand {game.hand_number}: " + doing(self.name(game.dealer), "deal")
        self.news = dealing if game.deal.table.phase == DRAWING else "Meld or discard"
        self.remarks_left = REMARKS_A_HAND
        self.come_back()

    def end_hand(self) -> None:
        table = self.game.deal.table
        seat = table.went_out
        self.news, self.skipping = "The stock has run out", None
        if table.shown:
            self.news = f"{self.name(table.turn)}: {table.shown[1]}!"
        if seat is not None:
            name = self.name(seat)
            self.news = name + (" go out!" if name == YOU else " goes out!")
        self.announce(self.news)
        cues.glow(self.controls, cues.DARK)

    def come_back(self) -> None:
        """Put the table on the screen, as it is now."""
        self.scene.arrange(self.game, self.viewer)
        self.scene.offer("")
        self.announce(self.news)
        self._show_table()

    def pause_left(self, pauses: int = 1) -> int:
        """Return for how many more milliseconds the last move is to stay on show."""
        controls = self.controls
        left = pauses * motion.pause_ms(controls) - controls.since(self.shown_at)
        return max(0, left) if self.skipping is None and controls.unread is None else 0

    def wait_after_move(self, pauses: int = 1) -> None:
        """Leave the last move on show for its time. START pauses, and any other press skips."""
        self.controls.draw()
        key = self.controls.press_within(self.pause_left(pauses))
        if key == START:
            self.pause()
        elif key is not None:
            self.skipping = key

    def pause(self, is_own_turn: bool = False) -> None:
        self.controls.acknowledge()
        self.save()
        with self.shell.slot:
            from ui.play import pause

            if pause.run(self, is_own_turn):
                raise LeftTableError
        self._show_table()  # as it was left, so a turn loads behind it unseen

    def show_cards_seen(self) -> None:
        with self.shell.slot:
            from ui.play import cards_seen

            cards_seen.run(self.shell, self.game)
        self._show_table()

    def confirm(self, question: str, after_bots: bool = False) -> bool:
        self.scene.say(question, URGING)
        self.scene.offer("A:yes   B:no")
        return self.controls.wait_for((A, B), after_bots) == A

    def cover(self) -> None:
        """Hide the hand, if several people share the badge."""
        self.is_covered = len(self.people) > 1

    def uncover(self, seat: int) -> None:
        """Wait for the badge to reach this person."""
        if self.is_covered:
            self.wait_after_move()
            self.viewer = seat
            with self.shell.slot:
                from ui.play import cover

                cover.run(self)
            self.is_covered = False
            self.come_back()

    def _show_table(self) -> None:
        self.controls.put_up(self.scene.group)
        self.shell.page.clear()

    def remark(self, topic: str) -> None:
        """Let the rival in the second seat speak, if there is one and the settings allow."""
        settings, is_rival = self.controls.settings, self.game.seats[1] != PERSON
        if (
            is_rival
            and settings.rivals_speak
            and settings.speed != motion.INSTANT
            and not IS_SOURCE
        ):
            self.remarks_left = max(0, self.remarks_left - 1)
            with self.shell.slot:
                self.controls.attend()
                from ui.rivals import remark

                remark.run(self, topic)

    def announce(self, news: str) -> None:
        """Show the table as it is now with this message, and start the pause."""
        view = self.game.deal.view(self.viewer)
        if self.is_covered:
            view.hand = bytearray(len(view.hand))
        self.scene.show(view)
        self.scene.say(news)
        self.shown_at = self.controls.hardware.ticks()
