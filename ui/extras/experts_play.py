"""After a challenge, the expert plays the same cards."""

from badge.keys import B
from engine.moves import OVER
from engine.seating import EXPERT, NORMAL
from ui import progress
from ui.table.seats import think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell


def run(shell: "Shell", game: "Game", deal: int) -> None:
    """The game itself is wound back and forth, because the heap has no room for a second."""
    moves = game.journal
    progress.begin(shell, f"Deal {deal}", "The expert plays your\ncards...")
    progress.rewind(shell, game, 0)
    game.start_journal()
    lead = game.lead() if _plays_to_the_end(shell, game) else None
    experts_moves, game.journal = game.journal, moves
    with shell.slot:
        progress.rewind(shell, game)
    while lead is not None and _asks_to_watch(shell, game, deal, lead, experts_moves):
        game.journal = experts_moves
        with shell.slot:
            from ui.extras import stepping

            stepping.run(shell, game)
            game.journal = moves
            progress.rewind(shell, game)


def _asks_to_watch(shell: "Shell", game: "Game", deal: int, lead: int, moves: bytearray) -> bool:
    with shell.slot:
        from ui.extras import comparison

        return comparison.run(shell, game, deal, lead, moves)


def _plays_to_the_end(shell: "Shell", game: "Game") -> bool:
    """Have the expert play from the first seat. Returns False if the player leaves."""
    table, stock = game.deal.table, game.deal.table.stock_size
    while table.phase != OVER:
        if progress.advance(shell, stock - table.stock_size, stock) == B:
            return False
        shell.hardware.collect()
        game.play(think(shell, NORMAL if table.turn else EXPERT, game.deal.view()))
    return True
