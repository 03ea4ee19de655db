"""Tells the people at the table what happens, at a pace that they can follow."""

from badge.keys import START, A, B
from badge.slot import IS_SOURCE
from engine.cards import RED_THREE, is_wild
from engine.events import (
    ASIDE_SET,
    ASIDE_TAKEN,
    CANASTA_MADE,
    CARD_DRAWN,
    PILE_FROZEN,
    PILE_TAKEN,
    THREE_LAID,
    TOP_TAKEN,
)
from engine.moves import DISCARD, DRAW, DRAWING, TAKE, THREE, values_of
from engine.seating import PERSON
from ui import cues
from ui.table import motion
from ui.table.scene import URGING
from ui.words import YOU, a_card, describe, describe_melds, doing, seat_name, short_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.events import Event
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell, Turn

_BIG_PILE = 10
_WORTH_A_WORD = 7  # cards in a pile
_REMARKS_A_HAND = 2
_CELEBRATED = 6  # of a side's canastas in a hand; after these, only a person's own get a banner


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
        self._covered = False  # whether the hand is hidden until its owner is here
        self._shown_at = 0
        self._remarks = 0  # that the rival may still make in this hand

    def name(self, seat: int) -> str:
        return seat_name(self.game, seat)

    def begin_hand(self) -> None:
        game = self.game
        self.cover()
        self.greeting = ""
        dealing = f"Hand {game.hand_number}: " + doing(self.name(game.dealer), "deal")
        self.news = dealing if game.deal.table.phase == DRAWING else "Meld or discard"
        self._remarks = _REMARKS_A_HAND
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
        self._announce(self.news)
        cues.glow(self.controls, cues.DARK)

    def tell(self, seat: int, move: "Move", events: "list[Event]") -> None:
        """Let a move that has been played be seen and heard."""
        controls, is_person = self.controls, seat in self.people
        taken, card = sum(values_of(events, PILE_TAKEN)), sum(values_of(events, TOP_TAKEN))
        self.news = describe(self.name(seat), move, taken)
        if is_person:
            self._covered = move.action == DISCARD and len(self.people) > 1
        elif move.action == TAKE:
            self.news += "\n" + describe_melds(self.name(seat), move.groups_with(card))
        if move.action == DRAW or (is_person and move.action == THREE):
            self._tell_draw(seat, move, events)
            card = self.cursor
        self._tell_asides(seat, events)
        self.scene.say(self.news)
        if self.skipping is None:
            motion.show_move(controls, self.scene, seat, move, card)
        self._announce(self.news)
        if self.skipping is None:
            self._cue(seat, move, events, taken)
        cues.glow(controls, cues.BLUE if self.game.deal.table.frozen else cues.DARK)
        if move.action == DRAW or (is_person and move.action == DISCARD):
            self._shown_at -= motion.pause_ms(controls) * 2 // 3  # there is little to take in

    def come_back(self) -> None:
        """Put the table on the screen, as it is now."""
        self.scene.arrange(self.game, self.viewer)
        self.scene.offer("")
        self._announce(self.news)
        self._show_table()

    def pause_left(self, pauses: int = 1) -> int:
        """Return for how many more milliseconds the last move is to stay on show."""
        controls = self.controls
        left = pauses * motion.pause_ms(controls) - controls.since(self._shown_at)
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
        self._covered = len(self.people) > 1

    def uncover(self, seat: int) -> None:
        """Wait for the badge to reach this person."""
        if self._covered:
            self.wait_after_move()
            self.viewer = seat
            with self.shell.slot:
                from ui.play import cover

                cover.run(self)
            self._covered = False
            self.come_back()

    def _show_table(self) -> None:
        self.controls.put_up(self.scene.group)
        self.shell.page.clear()

    def _tell_draw(self, seat: int, move: "Move", events: "list[Event]") -> None:
        """Tell a person which cards came, and put the cursor on the first."""
        hand, threes = self.game.deal.view(seat).hand, values_of(events, THREE_LAID)
        drawn = sorted(card for card in values_of(events, CARD_DRAWN) if hand[card])[-2:]
        three = "red 3" if threes and min(threes) == RED_THREE else "3"
        if seat not in self.people:
            self.news += " a " + three if threes else ""
        elif drawn:
            self.cursor = drawn[0]
            names = a_card(drawn[0]) if len(drawn) == 1 else " and ".join(map(short_card, drawn))
            is_news = len(threes) > (move.action == THREE)
            self.news = (f"A {three}! Then " if is_news else "You draw ") + names

    def _tell_asides(self, mover: int, events: "list[Event]") -> None:
        """Tell of a foot or a talon, and note what the next seat's turn began with."""
        name, aside = self.name(mover), self.game.rules.aside
        self.greeting = ""
        for kind, seat, count in events:
            if seat != mover:
                if kind == ASIDE_TAKEN:
                    self.greeting = f"Your {aside} brings {count} cards"
                elif kind == THREE_LAID:
                    self.greeting = self.greeting or "Your 3s are laid out"
            elif kind in (ASIDE_SET, ASIDE_TAKEN):
                told = (
                    doing(name, "get") + " a "
                    if kind == ASIDE_SET
                    else doing(name, "pick") + " up the "
                )
                before = "" if mover in self.people else self.news.split("\n")[0] + "\n"
                self.news = before + told + aside

    def _cue(self, seat: int, move: "Move", events: "list[Event]", taken: int) -> None:
        canastas = self.game.deal.table.melds_of(seat).canastas
        if values_of(events, CANASTA_MADE) and (seat in self.people or canastas <= _CELEBRATED):
            self._celebrate(self.game.rules.book.upper() + "!", cues.CANASTA)
        elif taken >= _BIG_PILE:
            self._celebrate(f"{taken} CARDS!", cues.BIG_PILE)
        elif values_of(events, PILE_FROZEN):
            cues.sound(self.controls, cues.FROZEN)
        elif move.action != DRAW:
            cues.sound(self.controls, cues.CARD)
        is_ours = seat in self.people and self.game.rules.side_of(seat) != 1
        if self._remarks and (is_ours or seat == 1):
            whose = "your " if is_ours else "my "
            if taken >= _WORTH_A_WORD:
                self.remark(whose + "pile")
            elif values_of(events, CANASTA_MADE) and canastas == 1:
                self.remark(whose + "book")
            elif is_ours and is_wild(move.card) and self._remarks == _REMARKS_A_HAND:
                self.remark("your wild")

    def remark(self, topic: str) -> None:
        """Let the rival in the second seat speak, if there is one and the settings allow."""
        settings, is_rival = self.controls.settings, self.game.seats[1] != PERSON
        if (
            is_rival
            and settings.rivals_speak
            and settings.speed != motion.INSTANT
            and not IS_SOURCE
        ):
            self._remarks = max(0, self._remarks - 1)
            with self.shell.slot:
                from ui.rivals import remark

                remark.run(self, topic)

    def _celebrate(self, banner: str, tune: tuple[int, ...]) -> None:
        with self.shell.slot:
            from ui.play import celebration

            celebration.run(self.shell, banner, tune, self.scene.group)

    def _announce(self, news: str) -> None:
        view = self.game.deal.view(self.viewer)
        if self._covered:
            view.hand = bytearray(len(view.hand))
        self.scene.show(view)
        self.scene.say(news)
        self._shown_at = self.controls.hardware.ticks()
