"""A page for each of a game's principles, the best first, and its drills."""

from badge.keys import A, B
from badge.store.players import DRILLS
from ui.coach.judgement import ask
from ui.extras.ticks import tick, ticked
from ui.page import ROWS, STRESS, sideways, wrap
from ui.texts import lines_of, section
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

DRILLS_EACH = 3


def run(shell: "Shell", number: int = 0) -> None:
    """Open at the principle of this number, counted from 0."""
    names = lines_of("principles", "names", shell.menu_game)
    done, tries = ticked(shell, DRILLS, len(names) * DRILLS_EACH), 0
    while True:
        own = done[number * DRILLS_EACH : (number + 1) * DRILLS_EACH]
        lines = wrap("\n".join(section("principles", names[number], shell.menu_game)).strip())
        lines += [""] * (ROWS - 1 - len(lines))
        lines.append(STRESS + "Drills: " + " ".join(["★" if each else "-" for each in own]))
        heading = spread(names[number], f"{number + 1}/{len(names)}")
        shell.page.show(heading, lines, "A:drill  ◀▶:other  B:back")
        key = shell.controls.press()
        if key == B:
            return
        if key == A:
            drill, tries = tries % DRILLS_EACH if all(own) else own.index(False), tries + 1
            if ask(shell, f"{number + 1}.{drill + 1}"):
                tick(shell, DRILLS, number * DRILLS_EACH + drill)
                done[number * DRILLS_EACH + drill] = True
        number = (number + sideways(key)) % len(names)
