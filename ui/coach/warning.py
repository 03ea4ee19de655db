"""The coach's word before a blunder."""

from badge.slot import IS_SOURCE
from engine.bots.grades import BLUNDER_POINTS
from engine.game import HINTED
from ui.coach.advice import price, reason

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.table.narrator import Narrator


def run(narrator: "Narrator", move: "Move") -> bool:
    """Warn of the move if it is a blunder. Returns whether the player would think again."""
    shell, game = narrator.shell, narrator.game
    game.marks |= HINTED
    try:
        lost, better = price(shell, game, move)
        why = reason(shell, game, better, move) if lost >= BLUNDER_POINTS else ""
    except MemoryError:
        if not IS_SOURCE:
            raise
        shell.settings.warnings, why = 0, ""  # or no move could ever be made
    if not shell.settings.warnings:
        shell.show_notice("no warnings")
    elif not why:
        return False
    heeds = bool(why) and not shell.page.ask(
        "Wait!",
        f"That may cost about {lost // 10 * 10} points.\n\n{why}.",
        "A:play it  B:think again",
    )
    narrator.come_back()
    return heeds
