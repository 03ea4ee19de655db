"""The menu of lessons, and starting one."""

from engine.games import GAMES
from ui.page import wrap
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.deal import BaseDeal
    from ui.interface import Shell


def run(shell: "Shell") -> None:
    while not shell.wanted:
        with shell.slot:
            lessons = _listed(shell)
        following = shell.cursors.get("lessons", 0) % len(lessons)
        chosen = shell.page.choose("Lessons", [each[0] for each in lessons], following)
        if chosen is None:
            return
        shell.cursors["lessons"], (_, game, number) = chosen + 1, lessons[chosen]
        lessons.clear()
        play(shell, game, number)


def _listed(shell: "Shell") -> list[tuple[str, str, int]]:
    """Return each lesson's name, with a star if it has been finished, its game and its number."""
    from badge.store.players import LESSONS
    from ui.extras.ticks import ticked
    from ui.texts import lines_of

    lessons = []
    for game, _ in GAMES:
        names = lines_of("lessons", "names", game)
        for place, is_done in enumerate(ticked(shell, LESSONS, len(names), game)):
            lessons.append((spread(names[place], "★" * is_done), game, place + 1))
    return lessons


def play(shell: "Shell", game: str, number: int) -> None:
    """Put a lesson's first page up at once, load the lesson while the player reads, and play it."""
    with shell.slot:
        deal = _begin(shell, game, number)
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


def _begin(shell: "Shell", game: str, number: int) -> "BaseDeal":
    from ui.texts import section

    _, heading, *text = section("lessons", f"{number}.1", game)
    shell.page.show(heading, wrap("\n".join(text).strip()), "A:go on   B:leave")
    shell.controls.draw()
    shell.use_game(game)
    shell.menu_game = game
    from engine.set_deals import deal_from

    shell.hardware.collect()
    return deal_from(section("lessons", str(number), game)[0])
