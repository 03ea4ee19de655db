"""Hides the cards while the badge changes hands."""

from ui import cues
from ui.sprites import EMBLEMS
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator


def run(narrator: "Narrator") -> None:
    emblem = EMBLEMS[narrator.game.rules.side_of(narrator.viewer)]
    name = f"{emblem} {narrator.name(narrator.viewer)} {emblem}"
    lines = ["", "", "", centred("Pass the badge to"), "", centred(name)]
    narrator.shell.page.show("No peeking!", lines, "A:show my cards", len(lines) - 1)
    cues.sound(narrator.controls, cues.YOUR_TURN)
    narrator.controls.wait_for(after_bots=True)
