"""Hides the cards while the badge changes hands, and tells what the others have played."""

from ui import cues
from ui.play.last_moves import moves_since
from ui.sprites import EMBLEMS
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator

_ROWS_OF_MOVES = 7


def run(narrator: "Narrator") -> None:
    emblem = EMBLEMS[narrator.game.rules.side_of(narrator.viewer)]
    name = f"{emblem} {narrator.name(narrator.viewer)} {emblem}"
    told = moves_since(narrator, narrator.game.rules.players - 2)
    told = told if len(told) <= _ROWS_OF_MOVES else ["..."] + told[1 - _ROWS_OF_MOVES :]
    lines = [centred("Pass the badge to"), centred(name), ""] + told
    narrator.shell.page.show("No peeking!", lines, "A:show my cards", 1)
    cues.sound(narrator.controls, cues.YOUR_TURN)
    narrator.controls.wait_for(after_bots=True)
