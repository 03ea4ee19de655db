"""A lesson of a lessons.txt, played on the real engine from stacked cards. Nothing is saved."""

from engine.game import Game
from engine.moves import DISCARD
from engine.seating import NORMAL, PERSON
from ui.extras.steps import left_after, step_refusal
from ui.table.match import Match
from ui.table.narrator import LeftTableError
from ui.table.seats import PersonSeat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.deal import BaseDeal
    from engine.moves import Move
    from ui.interface import Shell
    from ui.table.narrator import Narrator
    from ui.table.seats import Advice


class Tutor(PersonSeat):
    """Plays the bots' moves, and accepts only the lesson's from the person.

    A step of the text is `move | instruction`, and then any page to show before it.
    """

    gets_help = may_undo = is_coached = is_finished = False

    def __init__(self, narrator: "Narrator", lesson: int) -> None:
        super().__init__(narrator)
        self._lesson, self._step = lesson, 0
        self._rest: Move | None = None  # of a step that has begun

    def choose(self, advice: "Advice | None" = None) -> "Move":
        game = self.narrator.game
        is_bot = game.seats[game.deal.table.turn] != PERSON
        if is_bot:
            self.narrator.wait_after_move()
        self._wanted = self._rest or self._next_step()
        self.proposes = self._wanted.action != DISCARD
        move = self._wanted if is_bot else super().choose()
        self._rest, self.instruction = left_after(move, self._wanted), "Good. Now the rest"
        return move

    def refusal(self, move: "Move") -> str | None:
        refusal = super().refusal(move)
        return step_refusal(move, self._wanted) or refusal

    def advice(self) -> "Advice":
        return (
            self._wanted,
            "Like this. Now press A" if self._wanted.action <= DISCARD else "Press B",
        )

    def buttons(self, usual: str) -> str:
        return usual

    def start(self) -> None:
        self._rest = self._next_step()

    def _next_step(self) -> "Move":
        self._step += 1
        narrator, step = self.narrator, f"{self._lesson}.{self._step}"
        with narrator.shell.slot:  # the turn has no room beside these
            from engine.notation import parse_move
            from ui.texts import section

            lines = section("lessons", step, narrator.game.rules.game)
            wanted, _, self.instruction = lines[0].partition(" | ")
            self.is_finished = wanted == "end"
            move = parse_move("draw" if self.is_finished else wanted)
        if len(lines) > 2:
            if narrator.game.journal:
                narrator.wait_after_move()
            text = "\n".join(lines[2:]).strip()
            if not narrator.shell.page.ask(lines[1], text, "A:go on   B:leave") or self.is_finished:
                raise LeftTableError
            if narrator.game.journal:
                narrator.come_back()
        return move


class Lesson(Match):
    """A match in which the tutor has every seat. The saved game stays as it is."""

    def __init__(self, shell: "Shell", number: int, deal: "BaseDeal") -> None:
        rules = deal.table.rules
        game = Game(rules, 0, bytes([PERSON] + [NORMAL] * (rules.players - 1)), set_up=lambda: deal)
        super().__init__(shell, game)
        self.tutor = Tutor(self.narrator, number)

    def run(self) -> None:
        self.tutor.start()
        self.play_hand(self.tutor)
        self.narrator.wait_after_move(2)
        with self.shell.slot:
            from ui.play import score_sheet

            score_sheet.run(self.shell, self.game, "A:go on")
        self.tutor.start()

    def save(self) -> bool:
        return False
