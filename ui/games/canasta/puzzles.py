"""Choosing a puzzle."""

from badge.keys import START, A, B
from badge.store.players import Roster
from ui.page import STRESS, sideways, vertical, wrap
from ui.texts import lines_of, section
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match

PUZZLES = 72
_LEAP = 10


def run(app: "App") -> "Match | str":
    solved = list(Roster(app.store).players[app.settings.sitters[0]].puzzles)
    goals = dict(line.split(": ") for line in lines_of("notes", "puzzles", app.game_in_use))
    onward = range(app.puzzle, app.puzzle + PUZZLES)
    number = min(onward, key=lambda step: step % PUZZLES + 1 in solved) % PUZZLES + 1
    while True:
        task, position = section("puzzles", str(number), app.game_in_use)[:2]
        mark = " ★" if number in solved else ""
        lines = [STRESS + centred(f"◀ Puzzle {number}{mark} ▶"), ""] + wrap(goals[task.split()[0]])
        lines += ["", "At the table, SELECT shows", "the answer and B leaves."]
        app.page.show(f"Puzzles: {len(solved)} of {PUZZLES}", lines, "A:try ◀▶▲▼:other B:back")
        key = app.controls.press()
        if key == B:
            return "extras"
        if key in (A, START):
            from ui.games.canasta.puzzle import Puzzle

            return Puzzle(app, number, task, position, len(solved) + 1 == PUZZLES)
        number = (number - 1 + sideways(key) - _LEAP * vertical(key)) % PUZZLES + 1
