"""The coach's word before a blunder."""

from badge.slot import IS_SOURCE
from engine.bots.grades import BLUNDER_POINTS
from engine.game import HINTED
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.table.narrator import Narrator


def run(narrator: "Narrator", move: "Move") -> bool:
    """Warn of the move if it is a blunder. Returns whether the player would think again."""
    shell, game = narrator.shell, narrator.game
    game.marks |= HINTED
    try:
        view = game.deal.view()
        view.is_cramped = True  # the table and this screen are both in the heap
        lost, better = price(shell, view, move)
        if lost < BLUNDER_POINTS:
            return False
        with shell.slot:
            from ui.coach.hint import reason

            why = reason(shell, game, better, move)
    except MemoryError:
        if not IS_SOURCE:
            raise
        shell.settings.warnings = 0  # or no move could ever be made
    if shell.settings.warnings:
        text = f"That may cost about {lost // 10 * 10} points.\n\n{why}."
        heeds = not shell.page.ask("Wait!", text, "A:play it  B:think again")
    else:
        heeds = False
        shell.show_notice("no warnings")
    narrator.come_back()
    return heeds
