"""The expert: `options` lists the moves, and `features` describes the position to the network."""

from engine.bots.expert import Expert
from engine.bots.options import COMMON_USES
from engine.games.canasta.bots.features import (
    AGE_STEPS,
    CARD_CLASS,
    CARD_LEVELS,
    CHANCE_STEPS,
    TABLE_LEVELS,
    card_features,
)
from engine.games.canasta.bots.habits import last_card
from engine.games.canasta.bots.options import Options
from engine.games.canasta.bots.table_features import STEPS, table_features
from engine.moves import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View
    from engine.moves import Move

EXPERT = Expert(
    __file__,
    ("alone", "partners"),
    lambda: (CARD_LEVELS, TABLE_LEVELS, COMMON_USES, (CARD_CLASS, CHANCE_STEPS, AGE_STEPS) + STEPS),
    Options,
    lambda options: (card_features(options.view), table_features(options)),
)


def choose(view: "View") -> "Move":
    is_last_card = view.hand_size == 1 and view.phase != DRAWING
    return last_card(view) if is_last_card else EXPERT.choose(view)
