"""A guided first hand, played on the real engine from stacked cards. Nothing is saved."""

from engine.deal import Deal
from engine.game import EASY, PERSON, Game
from engine.notation import format_move, parse_cards, parse_move
from engine.rules import Rules
from ui.match import LeftTableError, Match
from ui.page import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App

# In the order they are dealt: the player's hand, Otto's, the first of the pile, the stock.
_CARDS = "AAAA5559942*" + "89KKQQJT776b" + "8" + "8JA6" + "TQK4" * 5


class Lesson(Match):
    """Each step of lesson.txt is `move | instruction`, after the page that explains it."""

    def __init__(self, app: "App") -> None:
        rules = Rules("badge", 2)
        rules.change("deal", 12)
        rules.change("canastas", 1)
        game = Game(rules, 0, bytes((PERSON, EASY)))
        game.deal = Deal(rules, [0, 0], 0, bytearray(reversed(parse_cards(_CARDS))))
        game.deal.deal_cards()
        game.dealer = 1
        super().__init__(app, game)
        self.wanted = ""
        self._step = 0

    def play(self) -> bool:
        try:
            self.play_hand()
            self.app.visit("score_sheet", self.game)
            self._next_step()
        except LeftTableError:
            pass
        return False

    def save(self) -> None:
        """The saved game, if there is one, stays as it is."""

    def come_back(self) -> None:
        if self._step:  # the first page need not wait for a table that it would cover
            super().come_back()

    def persons_move(self) -> "Move":
        self._next_step()
        return super().persons_move()

    def bots_move(self) -> "Move":
        self.linger()
        self._next_step()
        return parse_move(self.wanted)

    def objection(self, move: "Move") -> str | None:
        fault = super().objection(move)
        return fault or (None if format_move(move) == self.wanted else "Not yet. SELECT shows how")

    def advice(self) -> "tuple[Move, str]":
        return parse_move(self.wanted), "Like this. Now press A"

    def _next_step(self) -> None:
        self._step += 1
        lines = list(section("lesson", str(self._step)))
        self.wanted, _, self.instruction = lines[0].partition(" | ")
        if len(lines) > 2:
            if self.game.journal:
                self.linger()
            if not self.app.page.ask(lines[1], "\n".join(lines[2:]).strip(), "A:go on   B:leave"):
                raise LeftTableError
            self.come_back()


def run(app: "App") -> Match:
    return Lesson(app)
