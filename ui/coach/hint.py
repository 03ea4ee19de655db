"""The expert's move for the person on turn, with its reason."""

from engine.game import HINTED
from engine.seating import EXPERT
from ui.coach.reason import reason
from ui.page import wrap
from ui.table.seats import think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator
    from ui.table.seats import Advice

_VERBS = ("Draw", "Take", "Meld", "Discard", "Lay it out", "Show it")


def run(narrator: "Narrator") -> "Advice":
    shell, game = narrator.shell, narrator.game
    shell.scene.say("Thinking...")
    game.marks |= HINTED
    narrator.save()
    move = think(shell, EXPERT, game.deal.view())
    why, verb = reason(shell, game, move), _VERBS[move.action]
    with_verb = f"{verb}. {why}"
    return move, with_verb if len(wrap(with_verb)) <= 2 and not why.startswith(verb) else why
