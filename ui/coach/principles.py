"""A page for each of a game's principles, the best first, and its drills."""

from badge.keys import A, B
from badge.store.players import DRILLS
from ui.extras.ticks import ticked
from ui.page import ROWS, STRESS, sideways, wrap
from ui.texts import lines_of, section
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.coach.judgement import Chosen
    from ui.interface import Shell

DRILLS_EACH = 3


def run(shell: "Shell") -> "Chosen | None":
    """Open at the principle of the shell's cursor. Returns a drill to try, or None for B."""
    names = lines_of("principles", "names", shell.menu_game)
    done = ticked(shell, DRILLS, len(names) * DRILLS_EACH)
    number = shell.cursors.get("principle", 0) % len(names)
    while True:
        own = done[number * DRILLS_EACH : (number + 1) * DRILLS_EACH]
        lines = wrap("\n".join(section("principles", names[number], shell.menu_game)).strip())
        lines += [""] * (ROWS - 1 - len(lines))
        lines.append(STRESS + "Drills: " + " ".join(["★" if each else "-" for each in own]))
        heading = spread(names[number], f"{number + 1}/{len(names)}")
        shell.page.show(heading, lines, "A:drill  ◀▶:other  B:back")
        key = shell.controls.press()
        if key == B:
            return None
        if key == A:
            again = shell.cursors["drill"] = (shell.cursors.get("drill", 0) + 1) % DRILLS_EACH
            drill, shell.cursors["principle"] = again if all(own) else own.index(False), number
            return f"{number + 1}.{drill + 1}", DRILLS, number * DRILLS_EACH + drill
        number = (number + sideways(key)) % len(names)
