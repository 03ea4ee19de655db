"""The moves of the last round, oldest first."""

from engine import journal
from engine.moves import DRAW, TAKE
from ui.words import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.match import Match


def run(app: "App", match: "Match") -> None:
    turns: list[list[tuple[int, Move, int]]] = []
    for entry in journal.read(match.game.journal):
        if entry[1].action in (DRAW, TAKE):
            turns = turns[-match.game.rules.players :] + [[]]
        turns[-1].append(entry)
    lines = [
        describe(match.name(seat), move, taken)
        for turn in turns
        for seat, move, taken in turn
        if move.action != DRAW  # a turn without a take began with one
    ]
    app.page.scroll("Last moves", lines or ["Nothing to tell yet."], "A:back")
