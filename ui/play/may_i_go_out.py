"""A bot partner asks, and says what going out would come to."""

from engine.melds import GOING_OUT
from ui import cues
from ui.play.overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.table.narrator import Narrator

_LEFT_OF_THE_FACES = 13  # columns


def run(narrator: "Narrator", partner: int, move: "Move") -> bool:
    """Return the partner's answer. The cards of a third partner are hidden, and not counted."""
    narrator.uncover(partner)
    cues.sound(narrator.controls, cues.YOUR_TURN)
    deal = narrator.game.deal
    after, caught = deal.view().after(move), sum(deal.view(narrator.viewer).hand_penalties())
    score = sum(after.melds.score_items()) + GOING_OUT
    with Overlay(narrator) as overlay:
        words = f"Scores {score},", f"you hold {caught}", ""
        for line, text in zip(overlay.add_lines(_LEFT_OF_THE_FACES), words):
            line.show(text)
        may = narrator.confirm(narrator.name(after.seat) + ": May I go out?", True)
    narrator.cover()
    return may
