"""Hides the cards while the badge changes hands."""

from ui import cues
from ui.sprites import EMBLEMS
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.match import Match


def run(app: "App", match: "Match") -> None:
    emblem = EMBLEMS[match.viewer % match.game.rules.sides]
    name = f"{emblem} {match.name(match.viewer)} {emblem}"
    lines = ["", "", "", centred("Pass the badge to"), "", centred(name)]
    app.page.show("No peeking!", lines, "A:show my cards", len(lines) - 1)
    cues.sound(app, cues.YOUR_TURN)
    app.controls.wait_for_a()
