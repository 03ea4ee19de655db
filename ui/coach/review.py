"""Offers a person's three costliest decisions of the hand for a second try."""

from engine.bots.grades import GRADES, grade_of
from engine.phases import OVER
from ui import progress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.coach.mistakes import Mistake
    from ui.table.narrator import Narrator


def run(narrator: "Narrator") -> None:
    """The game itself is wound back and forth, because the heap has no room for a second."""
    shell, game, people = narrator.shell, narrator.game, narrator.people
    whose = shell.page.choose("Review", list(map(narrator.name, people))) if people[1:] else 0
    if whose is None:
        return
    with shell.slot:
        from ui.coach import mistakes

        found = mistakes.run(shell, game, people[whose])
    if found:
        with shell.slot:
            from ui.coach import record

            record.run(narrator, people[whose], found[0])
        _offer(narrator, *found)
    if game.deal.table.phase != OVER:
        shell.page.show("Review", ["", "Back to the score..."], "")
        shell.controls.draw_and_collect()
        progress.rewind(shell, game)


def _offer(narrator: "Narrator", lost: int, mistakes: "list[Mistake]") -> None:
    shell = narrator.shell
    if not mistakes:
        text = "You played it well: the coach would fault none of your moves."
        shell.page.ask("Review", text, "A:back")
        return
    items = [f"Turn {turn}: {GRADES[grade_of(-cost)]}" for cost, _, turn, _ in mistakes]
    note = ["", f"Your slips cost about {min(lost, 9990) // 10 * 10}", "points. Try one again?"]
    chosen = shell.page.choose("Costliest decisions", items, 0, note)
    while chosen is not None:
        with shell.slot:
            from ui.coach import retry

            retry.run(shell, narrator.game, items[chosen], mistakes[chosen])
        chosen = shell.page.choose("Costliest decisions", items, (chosen + 1) % len(items), note)
