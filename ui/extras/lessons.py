"""The menu of lessons, and starting one."""

from engine.games import GAMES
from ui.page import wrap
from ui.texts import lines_of, section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell


def run(shell: "Shell") -> None:
    lessons = [
        (name, game, number)
        for game, _ in GAMES
        for number, name in enumerate(lines_of("lessons", "names", game), 1)
    ]
    while True:
        following = shell.cursors.get("lessons", 0) % len(lessons)
        chosen = shell.page.choose("Lessons", [each[0] for each in lessons], following)
        if chosen is None:
            return
        shell.cursors["lessons"] = chosen + 1
        play(shell, lessons[chosen][1], lessons[chosen][2])


def play(shell: "Shell", game: str, number: int) -> None:
    """Put a lesson's first page up at once, load the lesson while the player reads, and play it."""
    _, heading, *text = section("lessons", f"{number}.1", game)
    shell.page.show(heading, wrap("\n".join(text).strip()), "A:go on   B:leave")
    shell.controls.draw()
    shell.use_game(game)
    with shell.slot:
        from engine.set_deals import deal_from

        deal = deal_from(section("lessons", str(number), game)[0])
    with shell.slot:
        from ui.extras.tutor import Lesson

        Lesson(shell, number, deal).play()
