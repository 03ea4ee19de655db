"""The strongest bot: a small network, trained by self-play, scores every sensible move.

`options` lists the moves, `features` describes the position, and `network` scores them.
There is one set of weights for playing alone and one for playing with partners.
"""

import sys

from engine.bots.features import card_features, table_features
from engine.bots.habits import last_card
from engine.bots.network import scores
from engine.bots.options import Options
from engine.table import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.network import Weights
    from engine.moves import Move
    from engine.view import View


def choose(view: "View") -> "Move":
    if view.hand_size == 1 and view.phase != DRAWING:
        return last_card(view)
    options = Options(view)
    listed = options.listed
    if len(listed) == 1:
        return options.move_for(listed[0])
    results = scores(_weights_for(view), card_features(view), table_features(options), listed)
    return options.move_for(listed[results.index(max(results))])


def _weights_for(view: "View") -> "Weights":
    """Only the set that this table needs is loaded."""
    alone = view.rules.players == view.rules.sides
    name = "engine.bots.weights_" + ("alone" if alone else "partners")
    if name not in sys.modules:
        __import__(name)
    weights: Weights = sys.modules[name].WEIGHTS
    return weights
