"""A bot partner's answer to "May I go out?", from what its own seat can see."""

from engine.cards import cards_in_words, points_of
from engine.games.canasta.bots.outlook import should_go_out, winner_if_out
from engine.games.canasta.plans import way_out
from engine.games.canasta.scoring import GOING_OUT, table_items
from engine.phases import DRAWING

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
    said = f'{narrator.name(partner)} says:\n\n"{answer}"\n\n'
    app.page.ask("May I go out?", said + _prospect(narrator, partner), "A:back")


def _prospect(narrator: "Narrator", partner: int) -> str:
    view: Any = narrator.game.deal.view()
    out = way_out(view) if view.phase != DRAWING else None
    if not out:
        return f"You can't go out yet. You would be caught with {points_of(view.hand)}."
    score = sum(table_items(view.rules, view.after(out).melds)) + GOING_OUT
    held = cards_in_words(view.table.hand_sizes[partner])
    return f"Going out scores {score}, less {narrator.name(partner)}'s {held}."
