"""A bot partner's answer to "May I go out?", from what its own seat can see."""

from engine.games.canasta.bots.outlook import should_go_out, winner_if_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.app import App
    from ui.table.narrator import Narrator


def run(app: "App", narrator: "Narrator", partner: int) -> None:
    view: Any = narrator.game.deal.view(partner)
    winner = winner_if_out(view)
    if winner is not None:
        answer = "Yes! It should win us the game." if winner == view.side else "No! We would lose."
    elif should_go_out(view):
        missing = view.rules.canastas - view.melds.canastas
        needs = "two canastas" if missing == 2 else "one more canasta"
        answer = f"Yes, but we need {needs} first." if missing > 0 else "Yes, go ahead."
    else:
        answer = "No, not yet. We hold the cards to make more."
    app.page.ask("May I go out?", f'{narrator.name(partner)} says:\n\n"{answer}"', "A:back")
