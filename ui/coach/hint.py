"""The expert's move for the person on turn, and the coach's reasons."""

from badge.slot import IS_SOURCE
from engine.game import AIDED, HINTED
from engine.games import load_reasons
from engine.moves import DISCARD
from engine.seating import EXPERT
from ui.page import wrap
from ui.table.seats import think
from ui.words import short_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell
    from ui.table.narrator import Narrator
    from ui.table.seats import Advice

_VERBS = ("Draw", "Take", "Meld", "Discard", "3 up", "Show")


def run(narrator: "Narrator") -> "Advice":
    shell, game = narrator.shell, narrator.game
    if not game.marks & AIDED and not narrator.confirm("Hint? Game is then unrated"):
        return None, ""
    shell.scene.say("Thinking...")
    marks, move = game.marks, None
    game.marks |= HINTED
    narrator.save()
    try:
        move = think(shell, EXPERT, game.deal.view())
        return move, worded(move, reason(shell, game, move))
    except MemoryError:
        if not IS_SOURCE:
            raise
        if move:
            return move, worded(move, "No memory to say why")
        game.marks = marks
        return None, "No memory for a hint"


def name_of(move: "Move") -> str:
    """Return a move in a word or two. The table shows the cards of a meld."""
    return _VERBS[move.action] + (" " + short_card(move.card) if move.action == DISCARD else "")


def worded(move: "Move", why: str) -> str:
    """Return a move's name and its reason, on two lines."""
    text = f"{name_of(move)}. {why}"
    return text if len(wrap(text)) <= 2 else text.replace("Discard", "Drop", 1)


def reason(shell: "Shell", game: "Game", good: "Move", bad: "Move | None" = None) -> str:
    """Return the reason for a good move, or with `bad` given, the reason against that one."""
    with shell.slot:
        reasons, view = load_reasons(game.rules.game), game.deal.view()
        return reasons.reason_against(view, bad, good) if bad else reasons.reason_for(view, good)
