"""Going back in the hand that is being played, or has just ended."""

from engine.journal import read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game


def replay(game: "Game", moves: bytes, count: int = -1) -> None:
    """Deal the hand again, and make the first `count` of this journal's moves, or all of them."""
    game.history = game.history[: (game.hand_number - 1 - game.merged) * game.rules.sides]
    del game.deal  # so that the new one can have its room
    game.start_hand()
    for place, (_, move, _) in enumerate(read(moves)):
        if place == count:
            break
        game.play(move)


def take_back_melds(game: "Game") -> None:
    """Those since the player last saw a new card."""
    moves = sum(1 for _ in read(game.journal))
    replay(game, bytes(game.journal), moves - game.deal.table.meld_moves)
