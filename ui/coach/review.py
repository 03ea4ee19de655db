"""Offers a person's three costliest decisions of the hand for a second try."""

from engine.bots.grades import GRADES, grade_of
from engine.moves import OVER
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.coach.mistakes import Found, Mistake
    from ui.interface import Shell
    from ui.table.narrator import Narrator


def run(narrator: "Narrator", seat: int, found: "Found | None") -> None:
    """Offer what was found, if the search was finished, and wind the game to its end again."""
    shell, game = narrator.shell, narrator.game
    if found:
        with shell.slot:
            from ui.coach import record

            record.run(narrator, seat, found[0])
        _offer(shell, game, *found)
    if game.deal.table.phase != OVER:
        shell.page.show("Review", ["", "Back to the score..."], "")
        with shell.slot:
            from ui import progress

            progress.rewind(shell, game)


def _offer(shell: "Shell", game: "Game", lost: int, mistakes: "list[Mistake]") -> None:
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

            again = retry.run(shell, game, mistakes[chosen][1], mistakes[chosen][3])
        if again:
            shell.page.show("Review", ["", "Looking at your move..."], "")
            shell.scene.clear()
            still = price(shell, game.deal.view(), again)[0]
            with shell.slot:
                from ui.coach import verdict

                verdict.run(shell, game, items[chosen], mistakes[chosen], still)
        chosen = shell.page.choose("Costliest decisions", items, (chosen + 1) % len(items), note)
