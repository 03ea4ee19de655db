"""Going back in the hand that is being played, or has just ended."""

from engine.saves.journal import entry_for, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game


def replay(game: "Game", count: int = -1) -> None:
    """Deal the hand again, and make the first `count` moves of its journal, or all of them.

    The journal stays whole: the heap has no room for a second.
    """
    game.history = game.history[: (game.hand_number - 1 - game.merged) * game.rules.sides]
    game.deal = None  # type: ignore[assignment]  # so that the new one can have its room
    game.start_hand()
    for place, (_, move, _) in enumerate(read(game.journal)):
        if place == count:
            break
        game.play_unrecorded(move)


def take_back_melds(game: "Game") -> None:
    """Those since the player last saw a new card."""
    kept = sum(1 for _ in read(game.journal)) - game.deal.table.meld_moves
    undone = sum(
        len(entry_for(seat, move, []))
        for place, (seat, move, _) in enumerate(read(game.journal))
        if place >= kept
    )
    replay(game, kept)
    game.journal[len(game.journal) - undone :] = b""
