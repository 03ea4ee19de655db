"""Asks a puzzle of judgement, or a principle's drill, at the table.

tools/puzzles/questions.py writes the questions, and describes their four lines.
"""

from engine.cards import LETTERS
from engine.game import Game
from engine.games import load_principles
from engine.moves import DISCARD, DRAW, TAKE, Move
from engine.seating import NORMAL, PERSON
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

_ASKED = {
    "discard": "Which card do you discard?",
    "take": "Take the pile, or draw?",
    "out": "Go out (A), or stay (B)?",
}


class _Asked(Exercise):
    wants_a_discard = False

    def refusal(self, move: Move) -> str | None:
        is_other = self.wants_a_discard and move.action != DISCARD
        return "Choose a discard" if is_other else super().refusal(move)


def run(shell: "Shell", name: str) -> bool:
    """Ask the loaded game's question of this name. Returns whether it was answered unaided."""
    with shell.slot:  # the turn has no room beside the code that reads it
        (kind, number, cards), right, wrong, game, saying = _read(shell, name)
    seat = _Asked(shell, game, _ASKED.get(kind) or "Your move: " + saying.split(":")[0], right)
    seat.wants_a_discard = right.action == wrong.action == DISCARD
    view = game.deal.view()
    way_out = (right if view.goes_out(right) else wrong, "") if kind == "out" else None
    try:
        move = seat.choose(way_out)
    except LeftTableError:
        return False
    with shell.slot:
        from ui.coach.hint import name_of, reason

        if saying:
            is_right = int(number) not in load_principles(game.rules.game).broken(view, move)
        elif kind == "out":
            is_right = view.goes_out(move) == view.goes_out(right)
        else:
            is_right = move.action == right.action and (
                kind == "take" or LETTERS[move.card] in cards
            )
        shown = move if is_right else right
        why = saying or reason(shell, game, shown, wrong if is_right else move)
        verdict = ("★ Right: " if is_right else "No. Better: ") + name_of(shown)
    seat.present(shown, verdict + ("" if saying else f"\nIt gains {number} or more"))
    seat.present(shown, why)
    return is_right and not seat.peeked


def _read(shell: "Shell", name: str) -> tuple[list[str], Move, Move, Game, str]:
    """Return a question's task, its right move, a wrong one, its game, and a drill's saying."""
    from engine.notation import parse_move
    from engine.set_deals import deal_from
    from ui.texts import section

    task, *moves, position = section("questions", name, shell.game_in_use)[:4]
    right, wrong = map(parse_move, moves)
    shell.hardware.collect()
    deal = deal_from(position)
    rules, (kind, number, _) = deal.table.rules, task.split()
    game = Game(rules, 0, bytes([PERSON] + [NORMAL] * (rules.players - 1)), set_up=lambda: deal)
    if right.action not in (DRAW, TAKE):
        game.play(Move(DRAW))
    saying = "" if kind in _ASKED else load_principles(rules.game).PRINCIPLES[int(number)]
    return task.split(), right, wrong, game, saying
