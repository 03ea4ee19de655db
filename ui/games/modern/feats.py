"""The feats of a finished hand, as bits in the order of the `feats` in text/notes.txt."""

from engine.cards import ACE, SEVEN, WILDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game


def feats_of(game: "Game", seat: int) -> int:
    table = game.deal.table
    feats = [table.melds_of(seat).stake(rank) > 0 for rank in (SEVEN, ACE, WILDS)]
    feats.append(table.shown is not None and table.turn == seat)
    return sum(is_won << bit for bit, is_won in enumerate(feats))
