"""Tells the people at the table what happens, at a pace that they can follow."""

from badge.keys import START, A, B
from engine.events import CANASTA_MADE, CARD_DRAWN, PILE_FROZEN, PILE_TAKEN, THREE_LAID, TOP_TAKEN
from engine.moves import DISCARD, DRAW, TAKE, values_of
from engine.phases import DRAWING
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
    from engine.moves import Group, Move
    from ui.interface import Shell, Turn
    from ui.table.scene import TableScene

_BIG_PILE = 10


class LeftTableError(Exception):
    """Raised from the pause menu to go back to the title."""


def _with_top(take: "Move", top: int) -> "list[Group]":
    """What a take lays, with the pile's top card counted in."""
    laid = {group[0]: group for group in take.groups}
    _, naturals, twos, jokers = laid.get(top, (top, 0, 0, 0))
    laid[top] = top, naturals + 1, twos, jokers
    return sorted(laid.values())


class Narrator:
    def __init__(
        self, shell: "Shell", scene: "TableScene", game: "Game", save: "Callable[[], None]"
    ) -> None:
        self.shell, self.scene, self.game, self.save = shell, scene, game, save
        self.controls = shell.controls
        self.people = [seat for seat, kind in enumerate(game.seats) if kind == PERSON]
        self.viewer = self.people[0]  # the person whose cards are, or were last, on show
        self.turn: Turn | None = None  # while a person is choosing a move
        self.cursor = 0  # the card that it was last on
        self.news = ""  # what the last move did
        self.skipping: int | None = None  # B skips every bot's turn, another key one turn
        self._covered = False  # whether the hand is hidden until its owner is here
        self._shown_at = 0

    def name(self, seat: int) -> str:
        return seat_name(self.game, seat)

    def begin_hand(self) -> None:
        game = self.game
        self.cover()
        dealing = f"Hand {game.hand_number}: " + doing(self.name(game.dealer), "deal")
        self.news = dealing if game.deal.table.phase == DRAWING else "Meld or discard"
        self.come_back()

    def end_hand(self) -> None:
        seat = self.game.deal.table.went_out
        self.news, self.skipping = "The stock has run out", None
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
            self.news += "\n" + describe_melds(self.name(seat), _with_top(move, card))
        if move.action == DRAW:
            self._tell_draw(is_person, events)
            card = self.cursor
        self.scene.say(self.news)
        if self.skipping is None:
            motion.show_move(controls, self.scene, seat, move, card)
        self._announce(self.news)
        if self.skipping is None:
            self._cue(move, events, taken)
        cues.glow(controls, cues.BLUE if self.game.deal.table.frozen else cues.DARK)
        if move.action == DRAW or (is_person and move.action == DISCARD):
            self._shown_at -= motion.pause_ms(controls) * 2 // 3  # there is little to take in

    def come_back(self) -> None:
        """Put the table on the screen, as it is now."""
        self.scene.arrange(self.game, self.viewer)
        self.scene.offer("")
        self._announce(self.news)
        self.controls.hardware.display.root_group = self.scene.group

    def linger(self, pauses: int = 1) -> None:
        controls = self.controls
        left = pauses * motion.pause_ms(controls) - controls.since(self._shown_at)
        key = controls.press_within(max(0, left) if self.skipping is None else 0)
        if key == START:
            self.pause()
        elif key is not None:
            self.skipping = key

    def pause(self) -> None:
        self.save()
        self.shell.drop_bots()  # so that they never share the heap with the menu's pages
        if self.shell.visit("pause", self):
            raise LeftTableError
        self.come_back()

    def confirm(self, question: str, after_bots: bool = False) -> bool:
        self.scene.say(question, URGING)
        self.scene.offer("A:yes   B:no")
        return self.controls.wait_for((A, B), after_bots) == A

    def cover(self) -> None:
        self._covered = len(self.people) > 1

    def uncover(self, seat: int) -> None:
        """Wait for the badge to reach this person."""
        if self._covered:
            self.linger()
            self.viewer = seat
            self.shell.visit("cover", self)
            self._covered = False
            self.come_back()

    def _tell_draw(self, is_person: bool, events: "list[Event]") -> None:
        """A person hears what came, and has the cursor put on it."""
        drawn, threes = sorted(values_of(events, CARD_DRAWN)), values_of(events, THREE_LAID)
        if not is_person:
            self.news += " a red 3" if threes else ""
        elif drawn:
            self.cursor = drawn[0]
            names = a_card(drawn[0]) if len(drawn) == 1 else " and ".join(map(short_card, drawn))
            self.news = ("A red 3! Then " if threes else "You draw ") + names

    def _cue(self, move: "Move", events: "list[Event]", taken: int) -> None:
        if values_of(events, CANASTA_MADE):
            self.shell.visit("celebration", "CANASTA!", cues.CANASTA, self.scene.group)
        elif taken >= _BIG_PILE:
            self.shell.visit("celebration", f"{taken} CARDS!", cues.BIG_PILE, self.scene.group)
        elif values_of(events, PILE_FROZEN):
            cues.sound(self.controls, cues.FROZEN)
        elif move.action != DRAW:
            cues.sound(self.controls, cues.CARD)

    def _announce(self, news: str) -> None:
        view = self.game.deal.view(self.viewer)
        if self._covered:
            view.hand = bytearray(len(view.hand))
        self.scene.show(view)
        self.scene.say(news)
        self._shown_at = self.controls.hardware.ticks()
