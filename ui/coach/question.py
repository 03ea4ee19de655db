"""Asks a puzzle of judgement, or a principle's drill, at the table.

tools/puzzles/questions.py writes the questions, and describes their four lines.
"""

from engine.cards import LETTERS
from engine.game import Game
from engine.games import load_principles
from engine.moves import DISCARD, DRAW, TAKE, Move
from engine.notation import parse_move
from engine.seating import NORMAL, PERSON
from engine.set_deals import deal_from
from ui.table.exercise import Exercise
from ui.table.narrator import LeftTableError
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.view import BaseView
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
    task, *moves, position = section("questions", name, shell.game_in_use)[:4]
    kind, number, cards = task.split()
    right, wrong = map(parse_move, moves)
    rules = deal_from(position).table.rules
    seats = bytes([PERSON] + [NORMAL] * (rules.players - 1))
    game = Game(rules, 0, seats, set_up=lambda: deal_from(position))
    if right.action not in (DRAW, TAKE):
        game.play(Move(DRAW))
    saying = "" if kind in _ASKED else load_principles(rules.game).PRINCIPLES[int(number)]
    seat = _Asked(shell, game, _ASKED.get(kind) or "Your move: " + saying.split(":")[0], right)
    seat.wants_a_discard = right.action == wrong.action == DISCARD
    view = game.deal.view()
    way_out = (right if view.goes_out(right) else wrong, "") if kind == "out" else None
    try:
        move = seat.choose(way_out)
    except LeftTableError:
        return False
    if saying:
        is_right = int(number) not in load_principles(rules.game).broken(view, move)
    elif kind == "discard":
        is_right = LETTERS[move.card] in cards
    else:
        is_right = move.action == right.action if kind == "take" else _agree(view, move, right)
    shown = move if is_right else right
    with shell.slot:
        from ui.coach.hint import name_of, reason

        why = saying or reason(shell, game, shown, wrong if is_right else move)
        verdict = ("★ Right: " if is_right else "No. Better: ") + name_of(shown)
    seat.present(shown, verdict + ("" if saying else f"\nIt gains {number} or more"))
    seat.present(shown, why)
    return is_right and not seat.peeked


def _agree(view: "BaseView", one: Move, other: Move) -> bool:
    """Return whether both moves go out, or neither does."""
    return view.goes_out(one) == view.goes_out(other)
