"""The menu of lessons, and starting one."""

from engine.games import GAMES
from ui.page import wrap
from ui.texts import lines_of, section
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell


def run(shell: "Shell") -> None:
    lessons = [
        (game, number)
        for game, _ in GAMES
        for number, _ in enumerate(lines_of("lessons", "names", game), 1)
    ]
    while not shell.wanted:
        following = shell.cursors.get("lessons", 0) % len(lessons)
        chosen = shell.page.choose("Lessons", _labels(shell), following)
        if chosen is None:
            return
        shell.cursors["lessons"] = chosen + 1
        play(shell, *lessons[chosen])


def _labels(shell: "Shell") -> list[str]:
    """Return every lesson's name, with a star if it has been finished."""
    labels = []
    with shell.slot:
        from badge.store.players import LESSONS
        from ui.extras.ticks import ticked

        for game, _ in GAMES:
            names = lines_of("lessons", "names", game)
            for name, is_done in zip(names, ticked(shell, LESSONS, len(names), game)):
                labels.append(spread(name, "★" * is_done))
    return labels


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

        lesson = Lesson(shell, number, deal)
        lesson.play()
    if lesson.tutor.is_finished:
        with shell.slot:
            from badge.store.players import LESSONS
            from ui.extras.ticks import tick

            tick(shell, LESSONS, number - 1)
            if number == 1:
                from ui.rivals import cup

                cup.invite(shell)
