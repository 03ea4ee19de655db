"""The feats of a finished hand, as bits in the order of the `feats` in text/notes.txt."""

from engine.cards import NATURALS, PER_PACK, RED_THREE
from engine.saves import journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Game
    from engine.table import Table


def feats_of(game: "Game", seat: int) -> int:
    deal: Any = game.deal
    table: Table = deal.table
    ours, went_out = table.melds_of(seat), table.went_out == seat
    feats = (
        False,  # is for solving the puzzles
        went_out and deal.concealed,
        sum(ours.is_natural_canasta(rank) for rank in NATURALS) >= 3,
        ours.opened and ours.red_threes == PER_PACK[RED_THREE] * table.rules.packs,
        any(mover == seat and taken >= 25 for mover, _, taken in journal.read(game.journal)),
        ours.canastas >= 6,
        went_out and sum(melds.opened for melds in table.melds) == 1,
    )
    return sum(is_won << bit for bit, is_won in enumerate(feats))
