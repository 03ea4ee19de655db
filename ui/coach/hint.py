"""The expert's move for the person on turn, and the coach's reasons."""

from badge.slot import IS_SOURCE
from engine.game import HINTED
from engine.games import load_reasons
from engine.seating import EXPERT
from ui.page import wrap
from ui.table.seats import think
from ui.words import seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell
    from ui.table.narrator import Narrator
    from ui.table.seats import Advice

_VERBS = ("Draw", "Take", "Meld", "Discard", "Lay it out", "Show it")


def run(narrator: "Narrator") -> "Advice":
    shell, game = narrator.shell, narrator.game
    shell.scene.say("Thinking...")
    marks, move = game.marks, None
    game.marks |= HINTED
    narrator.save()
    try:
        move = think(shell, EXPERT, game.deal.view())
        why, verb = reason(shell, game, move), _VERBS[move.action]
    except MemoryError:
        if not IS_SOURCE:
            raise
        if move:
            return move, _VERBS[move.action] + ". No memory to say why"
        game.marks = marks
        return None, "No memory for a hint"
    with_verb = f"{verb}. {why}"
    return move, with_verb if len(wrap(with_verb)) <= 2 and not why.startswith(verb) else why


def reason(shell: "Shell", game: "Game", good: "Move", bad: "Move | None" = None) -> str:
    """Return the reason for a good move, or with `bad` given, the reason against that one."""

    def name_of(seat: int) -> str:
        return seat_name(game, seat)

    with shell.slot:
        reasons, view = load_reasons(game.rules.game), game.deal.view()
        if bad:
            return reasons.reason_against(view, bad, good, name_of)
        return reasons.reason_for(view, good, name_of)
