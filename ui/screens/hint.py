"""The reason for the expert's move. Its words are in the heap only for this moment."""

from ui.page import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator

_VERBS = ("Draw", "Take", "Meld", "Discard", "Lay it out", "Show it")


def run(app: "App", narrator: "Narrator", move: "Move") -> str:
    reason: str = app.visit("why", narrator.game, move)
    with_move = f"{_VERBS[move.action]}. {reason}"
    return (
        with_move
        if len(wrap(with_move)) <= 2 and not reason.startswith(_VERBS[move.action])
        else reason
    )
