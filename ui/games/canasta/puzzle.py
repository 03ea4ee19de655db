"""A puzzle at the table. Its task is `goal best answer`; `python -m tools.puzzles` writes them."""

from engine.cards import cards_in_words
from engine.game import Game
from engine.moves import DISCARD, DRAW, TAKE, Move
from engine.seating import NORMAL, PERSON
from ui.games.canasta.puzzles import PUZZLES
from ui.table.exercise import Exercise
from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell
    from ui.table.seats import Advice

_INSTRUCTIONS = {
    "open": "Open with the fewest cards",
    "take": "Take it with the fewest",
    "out": "Go out for the most",
}


class _Solver(Exercise):
    may_undo = True

    def buttons(self, usual: str) -> str:
        if self._has_melded():
            return usual
        return ("▲:take" if self.answer.action == TAKE else "▲:meld") + " SEL:answer B:leave"

    def refusal(self, move: Move) -> str | None:
        last_card = move.action == DISCARD and self.narrator.game.deal.view().hand_size == 1
        if move.action != self.answer.action and not last_card:
            return "Take the pile: ▲" if self.answer.action == TAKE else "Pick cards to meld: ▲"
        return super().refusal(move)

    def advice(self) -> "Advice":
        view = self.narrator.game.deal.view()
        if view.hand_size == 1:
            return None, "Now discard it: A"
        return (None, "B takes your melds back") if self._has_melded() else super().advice()

    def _has_melded(self) -> bool:
        return len(self.narrator.game.journal) > 1


class Puzzle(Match):
    """A match of one turn, whose result is compared with the best."""

    def __init__(self, shell: "Shell", number: int, task: str, position: str) -> None:
        with shell.slot:  # the turn has no room beside the code that reads a puzzle
            from engine.notation import parse_move
            from engine.set_deals import deal_from

            deal, self._answer = deal_from(position), parse_move(task.split(" ", 2)[2])
        game = Game(deal.table.rules, 0, bytes((PERSON, NORMAL)), set_up=lambda: deal)
        super().__init__(shell, game)
        self._number, self.task = number, task

    def run(self) -> None:
        shell, game = self.shell, self.game
        goal, best, _ = self.task.split(" ", 2)
        if goal != "take":
            game.play(Move(DRAW))
        solver = _Solver(shell, game, _INSTRUCTIONS[goal], self._answer)
        solver.proposes, self.narrator = False, solver.narrator
        while True:
            move = solver.choose()
            with shell.slot:
                from ui.table.telling import tell

                tell(solver.narrator, 0, move, game.play(move))
            if goal != "out" or game.history:
                break
        found, feats = game.history[0] if goal == "out" else move.size(), 0
        told = f"{found} points" if goal == "out" else cards_in_words(found)
        if found != int(best):
            text = f"That was {told}. The best is {best}.\n\nHave another go."
        elif solver.peeked:
            text = f"That is it: {told}.\n\nFind it without SELECT to earn its ★."
        else:
            text = f"★ Solved: {told}.\n\nNothing does better."
            shell.cursors["puzzles"] = self._number
            with shell.slot:
                feats = self._record()
        solver.narrator.wait_after_move()
        with shell.slot:
            from badge.store.players import Roster
            from ui.extras.feats import announce

            announce(shell, Roster(shell.store).players[shell.settings.player()].label(), feats)
        shell.page.ask(f"Puzzle {self._number}", text, "A:go on")

    def _record(self) -> int:
        """Store that the puzzle is solved. Returns the feat for solving all, if that is new."""
        from badge.store.players import Roster
        from ui.extras.feats import FIRST_OF_THE_GAME, earn

        roster, feats = Roster(self.shell.store), 0
        player = roster.players[self.shell.settings.player()]
        if self._number not in list(player.puzzles):
            player.puzzles += bytes((self._number,))
            has_all = len(player.puzzles) == PUZZLES
            feats = earn(player, self.game.rules.game, has_all << FIRST_OF_THE_GAME)
            roster.save()
        return feats
