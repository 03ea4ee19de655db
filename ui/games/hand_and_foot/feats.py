"""The feats of a finished hand, as bits in the order of the `feats` in text/notes.txt."""

from engine.games.hand_and_foot.melds import CLEAN, WILD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game


def feats_of(game: "Game", seat: int) -> int:
    table = game.deal.table
    ours = table.melds_of(seat)
    feats = (
        ours.canastas >= 12,
        ours.tally[CLEAN] >= 6,
        ours.tally[WILD] >= 2,
        table.went_out == seat and any(table.aside_sizes),
    )
    return sum(is_won << bit for bit, is_won in enumerate(feats))
