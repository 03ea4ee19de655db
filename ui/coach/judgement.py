"""Choosing a puzzle of judgement."""

from badge.keys import A, B
from badge.store.players import JUDGED
from ui.extras.ticks import ticked
from ui.page import STRESS, sideways, wrap
from ui.texts import section
from ui.tiles import centred

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

    Chosen = tuple[str, int, int]  # a question's name, and the part and place of its tick

PUZZLES = 21
_ABOUT = "One choice is clearly best, whatever the cards that you can't see. Look at the score too."


def run(shell: "Shell") -> "Chosen | None":
    """Open at the next puzzle that is unsolved. Returns None for B."""
    solved, last = ticked(shell, JUDGED, PUZZLES), shell.cursors.get("judgement", 0)
    number = min(range(last, last + PUZZLES), key=lambda at: solved[at % PUZZLES]) % PUZZLES
    while True:
        title = f"◀ Puzzle {number + 1}" + " ★" * solved[number] + " ▶"
        kind = section("questions", str(number + 1), shell.menu_game)[0].split()[0]
        lines = [STRESS + centred(title), centred(section("notes", "judge " + kind)[0]), ""]
        heading = f"Judgement: {sum(solved)} of {PUZZLES}"
        shell.page.show(heading, lines + wrap(_ABOUT), "A:try  ◀▶:other  B:back")
        key = shell.controls.press()
        if key in (A, B):
            shell.cursors["judgement"] = number
            return (str(number + 1), JUDGED, number) if key == A else None
        number = (number + sideways(key)) % PUZZLES
