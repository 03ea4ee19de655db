"""The strongest bot: a small network, trained by self-play, scores every sensible move.

`options` lists the moves, `features` describes the position, and `network` scores them.
There is one set of weights for playing alone and one for playing with partners.
"""

import sys

from engine.bots.features import card_features, table_features
from engine.bots.habits import last_card
from engine.bots.network import scores
from engine.bots.options import LAY_ALL, THROW, Options
from engine.bots.outlook import winner_if_out
from engine.moves import MELD, Move
from engine.table import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.network import Weights
    from engine.bots.options import Option
    from engine.moves import Group
    from engine.view import View


def choose(view: "View") -> Move:
    if view.hand_size == 1 and view.phase != DRAWING:
        return last_card(view)
    options = Options(view)
    if options.out and winner_if_out(view.after(options.out)) == view.side:
        return options.out
    listed = options.listed
    if len(listed) == 1:
        return options.move_for(listed[0])
    results = scores(_weights_for(view), card_features(view), table_features(options), listed)
    best = listed[results.index(max(results))]
    if best[1] == LAY_ALL:
        return _lay_together(view, listed, results)
    return options.move_for(best)


def _lay_together(view: "View", listed: "list[Option]", results: list[int]) -> Move:
    """Every rank that it would rather lay whole than end the turn, in one move.

    One at a time, the melds after a big pile would take too long on the badge.
    """
    groups: list[Group] = []
    room = view.hand_size - 2
    decided = set()
    for _, place in sorted((-result, place) for place, result in enumerate(results)):
        card, use, naturals, _ = listed[place]
        if use == THROW:
            break
        if use == LAY_ALL and card not in decided and naturals <= room:
            groups.append((card, naturals, 0, 0))
            room -= naturals
        decided.add(card)
    return Move(MELD, sorted(groups))


def _weights_for(view: "View") -> "Weights":
    """Only the set that this table needs is loaded."""
    alone = view.rules.players == view.rules.sides
    name = "engine.bots.weights_" + ("alone" if alone else "partners")
    if name not in sys.modules:
        __import__(name)
    weights: Weights = sys.modules[name].WEIGHTS
    return weights
