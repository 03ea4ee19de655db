"""Which lessons, puzzles and drills the player has finished, at the game chosen in the menus."""

from badge.store.players import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell


def ticked(shell: "Shell", part: int, count: int, game: str = "") -> list[bool]:
    """Return whether each of the first `count` is done. `part` is as in a player's progress."""
    player = Roster(shell.store).players[shell.settings.player()].at(game or shell.menu_game)
    return [bool(player.progress[part + at // 8] >> at % 8 & 1) for at in range(count)]


def tick(shell: "Shell", part: int, number: int) -> None:
    """Store that one is done. `number` counts from 0."""
    roster = Roster(shell.store)
    progress = roster.players[shell.settings.player()].at(shell.menu_game).progress
    progress[part + number // 8] |= 1 << number % 8
    roster.save()
