"""Going back in the hand that is being played, or has just ended."""

from engine.saves.journal import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Game
    from engine.moves import Move


def replay(game: "Game") -> "Iterator[Move]":
    """Deal the hand again, and make the moves of its journal.

    Yields each move just before it is made. The journal stays whole.
    """
    game.history = game.history[: (game.hand_number - 1 - game.merged) * game.rules.sides]
    game.start_hand()
    for _, move, _ in read(game.journal):
        yield move
        game.deal.apply(move)
    game.score_if_over()
