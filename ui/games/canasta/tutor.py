"""A guided first hand, played on the real engine from stacked cards. Nothing is saved."""

from engine.game import Game
from engine.games.canasta.deal import Deal
from engine.games.canasta.rules import Rules
from engine.notation import format_move, parse_cards, parse_move
from engine.seating import EASY, PERSON
from ui.table.match import Match
from ui.table.narrator import LeftTableError
from ui.table.seats import PersonSeat
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator

# In the order they are dealt: the player's hand, Otto's, the first of the pile, the stock.
_CARDS = "AAAA5559942*" + "89KKQQJT776b" + "8" + "8JA6" + "TQK4" * 5


class Tutor(PersonSeat):
    """It has both seats. Each step of lesson.txt is `move | instruction`, after its page."""

    def __init__(self, narrator: "Narrator") -> None:
        super().__init__(narrator)
        self.wanted = ""
        self._step = 0

    def choose(self) -> "Move":
        game = self.narrator.game
        if game.seats[game.deal.table.turn] != PERSON:
            self.narrator.linger()
            self.next_step()
            return parse_move(self.wanted)
        if game.journal:
            self.next_step()
        return super().choose()

    def objection(self, move: "Move") -> str | None:
        fault = super().objection(move)
        return fault or (None if format_move(move) == self.wanted else "Not yet. SELECT shows how")

    def advice(self) -> "tuple[Move, str]":
        return parse_move(self.wanted), "Like this. Now press A"

    def next_step(self) -> None:
        self._step += 1
        narrator, lines = self.narrator, section("lesson", str(self._step), Rules.game)
        self.wanted, _, self.instruction = lines[0].partition(" | ")
        if len(lines) > 2:
            if narrator.game.journal:
                narrator.linger()
            text = "\n".join(lines[2:]).strip()
            if not narrator.shell.page.ask(lines[1], text, "A:go on   B:leave"):
                raise LeftTableError
            if narrator.game.journal:
                narrator.come_back()


class Lesson(Match):
    def __init__(self, app: "App") -> None:
        rules = Rules("badge", 2)
        rules.deal, rules.canastas = 12, 1
        deal = Deal(rules, [0, 0], 0, bytearray(reversed(parse_cards(_CARDS))))
        deal.deal_cards()
        game = Game(rules, 0, bytes((PERSON, EASY)), stacked=deal)
        game.dealer = 1
        super().__init__(app, app.scene, game)
        self.tutor = Tutor(self.narrator)
        self.controllers = [self.tutor, self.tutor]

    def play(self) -> bool:
        try:
            self.tutor.next_step()
            self.play_hand()
            self.narrator.shell.visit("score_sheet", self.game)
            self.tutor.next_step()
        except LeftTableError:
            pass
        return False

    def save(self) -> None:
        """The saved game, if there is one, stays as it is."""
