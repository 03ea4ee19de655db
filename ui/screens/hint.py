"""The reason for the expert's move. Its words are in the heap only for this moment."""

from engine.games import load_reasons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.app import App
    from ui.table.narrator import Narrator


def run(_app: "App", narrator: "Narrator", move: "Move") -> str:
    game = narrator.game
    return load_reasons(game.rules.game).reason_for(game.deal.view(), move, narrator.name)
