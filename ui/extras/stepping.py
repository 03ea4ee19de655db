"""Steps through the expert's hand of a challenge on the table, a move at a time."""

from badge.keys import LEFT, RIGHT, A, B
from engine.moves import TAKE
from engine.replay import replay
from ui.words import describe, seat_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell


def run(shell: "Shell", game: "Game") -> None:
    """The game's journal holds the expert's hand."""
    shell.scene.arrange(game, 0)
    first: int | None = 0
    while first is not None:
        first = _step_from(shell, game, first)


def _step_from(shell: "Shell", game: "Game", first: int) -> int | None:
    """Show the table after `first` moves, and go on. Returns a place to go back to, or None."""
    news, place = "The deal", 0
    for move in replay(game):
        key = _look(shell, game, news) if place >= first else RIGHT
        if key in (LEFT, B):
            return max(0, place - 1) if key == LEFT else None
        table = game.deal.table
        name = seat_name(game, table.turn) if table.turn else "Expert"
        news, place = describe(name, move, table.take_size() * (move.action == TAKE)), place + 1
        shell.controls.attend()
    return place - 1 if _look(shell, game, news) == LEFT else None


def _look(shell: "Shell", game: "Game", news: str) -> int:
    scene = shell.scene
    scene.show(game.deal.view(0))
    scene.say(news)
    scene.offer("◀▶:step   B:back")
    shell.controls.put_up(scene.group)
    key = shell.controls.press()
    while key not in (LEFT, RIGHT, A, B):
        key = shell.controls.press()
    return key
