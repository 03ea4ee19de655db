"""Offers a person's three costliest turns of the hand for a second try."""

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

            record.run(narrator, seat, found)
        lost = min(found[0], 9990) // 10 * 10
        _offer(shell, game, found[1], [f"Your slips cost about {lost}", "points. Try one again?"])
    if game.deal.table.phase != OVER:
        shell.page.show("Review", ["", "Back to the score..."], "")
        with shell.slot:
            from ui import progress

            progress.rewind(shell, game)


def offer_kept(shell: "Shell") -> None:
    """Offer the mistakes of the player's last review again."""
    with shell.slot:
        from ui.coach import own_faults

        kept = own_faults.run(shell)
    if kept:
        _offer(shell, *kept, ["From a hand you reviewed."])


def _offer(shell: "Shell", game: "Game", mistakes: "list[Mistake]", note: list[str]) -> None:
    """Let the player choose among the mistakes of the game's last hand, until B."""
    if not mistakes:
        text = "You played it well: the coach would fault none of your moves."
        shell.page.ask("Review", text, "A:back")
        return
    items = [f"Turn {turn}: {GRADES[grade_of(cost)]}" for cost, _, turn in mistakes]
    chosen = shell.page.choose("Costliest turns", items, 0, [""] + note)
    while chosen is not None:
        _try_again(shell, game, mistakes[chosen][1])
        chosen = shell.page.choose("Costliest turns", items, (chosen + 1) % len(items), [""] + note)


def _try_again(shell: "Shell", game: "Game", place: int) -> None:
    """Each step has the slot to itself, because the coach needs all of it."""
    _make_way(shell, "Laying out the table...")
    with shell.slot:
        from ui import progress

        played = progress.rewind(shell, game, place)
    assert played
    lost, better = price(shell, game.deal.view(), played)
    with shell.slot:
        from ui.coach import retry

        again = retry.run(shell, game, played, better)
    if again:
        _make_way(shell, "Looking at your move...")
        still = price(shell, game.deal.view(), again)[0]
        with shell.slot:
            from ui.coach import verdict

            verdict.run(shell, game, (again, still), (played, lost), better)


def _make_way(shell: "Shell", text: str) -> None:
    """Show one line, and free the rest of the page and the table for the coach."""
    shell.scene.clear()
    shell.page.show("Review", ["", text], "")
    shell.page.free_rows_after(1)
    shell.controls.draw_and_collect()
