"""A puzzle at the table. Its task is `goal best answer`; `python -m tools.puzzles` writes them."""

from engine.cards import cards_in_words
from engine.game import Game
from engine.moves import DISCARD, DRAW, TAKE, Move
from engine.notation import parse_move
from engine.seating import NORMAL, PERSON
from engine.set_deals import deal_from
from ui.table.exercise import Exercise
from ui.table.match import Match
from ui.table.narrator import LeftTableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_INSTRUCTIONS = {
    "open": "Open with the fewest cards",
    "take": "Take it with the fewest",
    "out": "Go out for the most",
}


class _Solver(Exercise):
    may_undo = True

    def offer(self, buttons: str) -> str:
        if self._has_melded():
            return buttons
        return ("▲:take" if self.answer.action == TAKE else "▲:meld") + " SEL:answer B:leave"

    def objection(self, move: Move) -> str | None:
        last_card = move.action == DISCARD and self.narrator.game.deal.view().hand_size == 1
        if move.action != self.answer.action and not last_card:
            return "Take the pile: ▲" if self.answer.action == TAKE else "Pick cards to meld: ▲"
        return super().objection(move)

    def advice(self) -> "tuple[Move | None, str]":
        view = self.narrator.game.deal.view()
        if view.hand_size == 1:
            return None, "Now discard it: A"
        return (None, "B takes your melds back") if self._has_melded() else super().advice()

    def _has_melded(self) -> bool:
        return len(self.narrator.game.journal) > 1


class Puzzle(Match):
    def __init__(self, app: "App", number: int, task: str, position: str, is_last: bool) -> None:
        rules = deal_from(position).table.rules
        game = Game(rules, 0, bytes((PERSON, NORMAL)), set_up=lambda: deal_from(position))
        super().__init__(app, app.scene, game)
        self._app, self._number, self.task, self._is_last = app, number, task, is_last

    def play(self) -> str | None:
        app, game = self._app, self.game
        goal, best, answer = self.task.split(" ", 2)
        if goal != "take":
            game.play(Move(DRAW))
        solver = _Solver(app, game, _INSTRUCTIONS[goal], parse_move(answer))
        solver.proposes, self.narrator, app.puzzle = False, solver.narrator, self._number - 1
        try:
            while True:
                move = solver.choose()
                solver.narrator.tell(0, move, game.play(move))
                if goal != "out" or game.history:
                    break
            solver.narrator.linger()
        except LeftTableError:
            return ".puzzles"
        found = game.history[0] if goal == "out" else move.size()
        told = f"{found} points" if goal == "out" else cards_in_words(found)
        if found != int(best):
            text = f"That was {told}. The best is {best}.\n\nHave another go."
        elif solver.peeked:
            text = f"That is it: {told}.\n\nFind it without SELECT to earn its ★."
        else:
            text, app.puzzle = f"★ Solved: {told}.\n\nNothing does better.", self._number
            app.visit("puzzle_done", self._number, self._is_last)
        app.page.ask(f"Puzzle {self._number}", text, "A:go on")
        return ".puzzles"
