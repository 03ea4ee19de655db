"""The player's costliest turns of the last hand reviewed, to try again."""

from ui.coach.kept_faults import faults_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.coach.mistakes import Mistake
    from ui.interface import Shell

_NONE = "After a hand, press SELECT on the score sheet for a review. Its slips then wait here."


def run(shell: "Shell") -> "tuple[Game, list[Mistake]] | None":
    """Return the hand and its mistakes; or None if there are none, or if the player leaves."""
    faults, saved = faults_of(shell.store, shell.settings.player())
    if not faults:
        shell.page.ask("My slips", _NONE, "A:back")
        return None
    from ui.menus.resume import replay_saved_game

    game = replay_saved_game(shell, "My slips", saved)
    return (game, faults) if game else None
