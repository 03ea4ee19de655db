"""Choosing a puzzle."""

from badge.keys import START, A, B
from ui.page import STRESS, sideways, vertical, wrap
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

PUZZLES = 72
_LEAP = 10


def run(shell: "Shell") -> None:
    """Each step has the slot to itself: the turn has no room beside the menu's code."""
    while True:
        with shell.slot:
            chosen = _choose(shell)
        if not chosen:
            return
        with shell.slot:
            from ui.games.canasta.puzzle import Puzzle

            Puzzle(shell, *chosen).play()


def _choose(shell: "Shell") -> tuple[int, str, str] | None:
    """Return a puzzle's number, task and position, or None for B. It opens at the next unsolved."""
    from badge.store.players import Roster
    from ui.texts import lines_of, section

    solved = list(Roster(shell.store).players[shell.settings.player()].puzzles)
    goals = dict(line.split(": ") for line in lines_of("notes", "puzzles", shell.game_in_use))
    last = shell.cursors.get("puzzles", 0)
    onward = range(last, last + PUZZLES)
    number = min(onward, key=lambda step: step % PUZZLES + 1 in solved) % PUZZLES + 1
    while True:
        task, position = section("puzzles", str(number), shell.game_in_use)[:2]
        mark = " ★" if number in solved else ""
        lines = [STRESS + centred(f"◀ Puzzle {number}{mark} ▶"), ""] + wrap(goals[task.split()[0]])
        lines += ["", "At the table, SELECT shows", "the answer and B leaves."]
        shell.page.show(f"Puzzles: {len(solved)} of {PUZZLES}", lines, "A:try ◀▶▲▼:other B:back")
        key = shell.controls.press()
        if key == B:
            return None
        if key in (A, START):
            shell.cursors["puzzles"] = number - 1
            return number, task, position
        number = (number - 1 + sideways(key) - _LEAP * vertical(key)) % PUZZLES + 1
