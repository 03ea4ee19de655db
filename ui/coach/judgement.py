"""Choosing a puzzle of judgement."""

from badge.keys import A, B
from badge.store.players import JUDGED
from ui.extras.ticks import tick, ticked
from ui.page import STRESS, sideways, wrap
from ui.texts import section
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

PUZZLES = 21
_ABOUT = "One choice is clearly best, whatever the cards that you can't see. Look at the score too."


def run(shell: "Shell") -> None:
    solved = ticked(shell, JUDGED, PUZZLES)
    number = solved.index(min(solved))
    while True:
        title = f"◀ Puzzle {number + 1}" + " ★" * solved[number] + " ▶"
        kind = section("questions", str(number + 1), shell.menu_game)[0].split()[0]
        lines = [STRESS + centred(title), centred(section("notes", "judge " + kind)[0]), ""]
        heading = f"Judgement: {sum(solved)} of {PUZZLES}"
        shell.page.show(heading, lines + wrap(_ABOUT), "A:try  ◀▶:other  B:back")
        key = shell.controls.press()
        if key == B:
            return
        if key == A and ask(shell, str(number + 1)):
            tick(shell, JUDGED, number)
            solved[number] = True
            number += 1
        number = (number + sideways(key)) % PUZZLES


def ask(shell: "Shell", name: str) -> bool:
    """Load the chosen game, and ask one of its questions. Returns whether it was solved."""
    shell.use_game(shell.menu_game)
    with shell.slot:
        from ui.coach import question

        return question.run(shell, name)
