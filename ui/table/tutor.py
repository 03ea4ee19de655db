"""A lesson of a lessons.txt, played on the real engine from stacked cards. Nothing is saved."""

from engine.game import Game
from engine.moves import DISCARD
from engine.notation import parse_move
from engine.seating import NORMAL, PERSON
from ui.table.match import Match
from ui.table.narrator import LeftTableError
from ui.table.seats import PersonSeat, patiently
from ui.table.steps import left_after, objection_to
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.deal import BaseDeal
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


class Tutor(PersonSeat):
    """It has every seat. A step is `move | instruction`, and then any page to show before it."""

    heeds_warnings = may_undo = False

    def __init__(self, narrator: "Narrator", lesson: int) -> None:
        super().__init__(narrator)
        self._lesson, self._step = lesson, 0
        self._rest: Move | None = None  # of a step that has begun

    def choose(self) -> "Move":
        game = self.narrator.game
        is_bot = game.seats[game.deal.table.turn] != PERSON
        self.narrator.shell.drop_turn()
        if is_bot:
            self.narrator.linger()
        self._wanted = self._rest or self._next_step()
        move = self._wanted if is_bot else super().choose()
        self._rest, self.instruction = left_after(move, self._wanted), "Good. Now the rest"
        return move

    def objection(self, move: "Move") -> str | None:
        fault = super().objection(move)
        return objection_to(move, self._wanted) or fault

    def advice(self) -> "tuple[Move | None, str]":
        return (
            self._wanted,
            "Like this. Now press A" if self._wanted.action <= DISCARD else "Press B",
        )

    def start(self) -> None:
        self._rest = self._next_step()

    def _next_step(self) -> "Move":
        self._step += 1
        narrator, step = self.narrator, f"{self._lesson}.{self._step}"
        lines = patiently(
            narrator.shell, lambda: section("lessons", step, narrator.game.rules.game)
        )
        wanted, _, self.instruction = lines[0].partition(" | ")
        if len(lines) > 2:
            if narrator.game.journal:
                narrator.linger()
            text = "\n".join(lines[2:]).strip()
            if not narrator.shell.page.ask(lines[1], text, "A:go on   B:leave") or wanted == "end":
                raise LeftTableError
            if narrator.game.journal:
                narrator.come_back()
        return parse_move(wanted)


class Lesson(Match):
    def __init__(self, app: "App", number: int, deal: "BaseDeal", after: str | None) -> None:
        rules = deal.table.rules
        game = Game(rules, 0, bytes([PERSON] + [NORMAL] * (rules.players - 1)), set_up=lambda: deal)
        super().__init__(app, app.scene, game)
        self._tutor, self._after = Tutor(self.narrator, number), after
        self.controllers = [self._tutor] * rules.players

    def play(self) -> str | None:
        try:
            self._tutor.start()
            self.play_hand()
            self.narrator.linger(2)
            self.narrator.shell.visit("score_sheet", self.game, "A:go on")
            self._tutor.start()
        except LeftTableError:
            pass
        return self._after

    def save(self) -> None:
        """The saved game, if there is one, stays as it is."""
