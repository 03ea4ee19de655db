"""A bot partner's answer to "May I go out?", from what its own seat can see."""

from engine.bots.outlook import winner_if_out
from engine.cards import cards_in_words
from engine.loader import load
from engine.melds import GOING_OUT
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ui.table.narrator import Narrator


def run(narrator: "Narrator", partner: int) -> None:
    view = narrator.game.deal.view(partner)
    winner = winner_if_out(view)
    if winner is not None:
        answer = "Yes! It should win us the game." if winner == view.side else "No! We would lose."
    elif _club_player(view).wants_out(view):
        refusal = view.melds.going_out_refusal()
        answer = f"Yes, when we can. {refusal}." if refusal else "Yes, go ahead."
    else:
        answer = "No, not yet. We can make more of this hand."
    said = f'{narrator.name(partner)} says:\n\n"{answer}"\n\n'
    narrator.shell.page.ask("May I go out?", said + _prospect(narrator, partner), "A:back")


def _prospect(narrator: "Narrator", partner: int) -> str:
    view = narrator.game.deal.view()
    out = _club_player(view).way_out(view) if view.phase != DRAWING else None
    if not out:
        return f"You can't go out yet. You would be caught with {sum(view.hand_penalties())}."
    score = sum(view.after(out).melds.score_items()) + GOING_OUT
    held = cards_in_words(view.table.hand_sizes[partner])
    return f"Going out scores {score}, less {narrator.name(partner)}'s {held}."


def _club_player(view: "Any") -> "Any":
    return load(f"engine.games.{view.rules.game}.bots.normal")
