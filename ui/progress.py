"""A page with a bar, for work that may take more than a moment."""

from badge.slot import empty_objects
from ui.tiles import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.interface import Shell

_BAR = 4  # its row


def begin(shell: "Shell", heading: str, text: str, buttons: str = "B:leave") -> None:
    """Say what is being done, in up to three lines. The table and the other rows are freed."""
    shell.page.show(heading, [""] + text.split("\n"), buttons)
    shell.scene.clear()
    shell.page.free_rows_after(_BAR)
    shell.controls.draw_and_collect()


def advance(shell: "Shell", done: int, whole: int) -> int | None:
    """Lengthen the bar and serve the serial port. Returns the key that was pressed, if any."""
    shell.page.rows[_BAR].show("♦" * (COLUMNS * done // whole))
    shell.controls.draw()
    return shell.controls.press_within(0)


def drop_deal(shell: "Shell", game: "Game") -> None:
    """Free the deal before a replay, so that the new one has its room and lies among no garbage."""
    empty_objects(game.deal.table, game.deal)
    del game.deal
    shell.controls.draw_and_collect()


def rewind(shell: "Shell", game: "Game", count: int = -1) -> "Move | None":
    """Bring the game to where it stood after `count` moves of its hand, or after all of them.

    Returns the move that came next, if any.
    """
    from engine.replay import replay  # not above: Continue has no need of it

    drop_deal(shell, game)
    for place, move in enumerate(replay(game)):
        if place == count:
            return move
        shell.controls.attend()
    return None
