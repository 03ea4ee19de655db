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


def run(narrator: "Narrator", seat: int, found: "Found | None") -> bool:
    """Offer what was found, and wind the game to its end again.

    If a mistake was chosen during the search, try only that, and return True for it to go on.
    """
    shell, game = narrator.shell, narrator.game
    if found:
        lost, mistakes, chosen = found
        if lost is None:
            _try_again(shell, game, mistakes[chosen][1])
            return True
        with shell.slot:
            from ui.coach import record

            record.run(narrator, seat, lost, mistakes)
        note = ["Your slips, each priced", f"alone, add up to {lost}.", "Try one again?"]
        _offer(shell, game, mistakes, note, chosen)
    if game.deal.table.phase != OVER:
        shell.page.show("Review", ["", "Back to the score..."], "")
        with shell.slot:
            from ui import progress

            progress.rewind(shell, game)
    return False


def offer_kept(shell: "Shell") -> None:
    """Offer the mistakes of the player's last review again."""
    with shell.slot:
        from ui.coach import own_faults

        kept = own_faults.run(shell)
    if kept:
        _offer(shell, *kept, ["From a hand you reviewed."])


def _offer(
    shell: "Shell", game: "Game", mistakes: "list[Mistake]", note: list[str], first: int = 0
) -> None:
    """Let the player choose among the mistakes of the game's last hand, until B."""
    if not mistakes:
        text = "You played it well: the coach would fault none of your moves."
        shell.page.ask("Review", text, "A:back")
        return
    items = [f"Turn {turn}: {GRADES[grade_of(cost)]}" for cost, _, turn in mistakes]
    while (chosen := shell.page.choose("Costliest turns", items, first, [""] + note)) is not None:
        _try_again(shell, game, mistakes[chosen][1])
        first = (chosen + 1) % len(items)


def _try_again(shell: "Shell", game: "Game", place: int) -> None:
    """Each step has the slot to itself, because the coach needs all of it."""
    with shell.slot:
        from ui import progress

        progress.begin(shell, "Review", "Laying out the table...", "")
        played = progress.rewind(shell, game, place)
    assert played
    lost, better = price(shell, game.deal.view(), played)
    with shell.slot:
        from ui.coach import retry

        again = retry.run(shell, game, played, better)
    if again:
        with shell.slot:
            from ui import progress

            progress.begin(shell, "Review", "Looking at your move...", "")
        still = price(shell, game.deal.view(), again)[0]
        with shell.slot:
            from ui.coach import verdict

            verdict.run(shell, game, (again, still), (played, lost), better)
