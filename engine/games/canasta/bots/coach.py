"""What a move is expected to cost, by a network that has learnt from paired play-outs.

It is the expert's network with other weights, which score each option in points.
"""

from engine.games.canasta.bots.expert import weigh
from engine.games.canasta.bots.habits import simple_meld
from engine.games.canasta.bots.network import SCALE_BITS
from engine.games.canasta.bots.options import DRAW_CARD, GO_OUT, OPEN, TAKE_PILE, THROW, Options
from engine.games.canasta.bots.outlook import winner_if_out
from engine.games.canasta.referee import goes_out
from engine.games.canasta.scoring import MIXED_CANASTA, NATURAL_CANASTA
from engine.judging import GAME_POINTS
from engine.moves import DISCARD, DRAW, TAKE
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.bots.options import Option
    from engine.games.canasta.view import View
    from engine.moves import Group, Move

POINTS_A_UNIT = 32  # of the network's score
# Playing on instead of ending a lost game is taken to win one such game in four.
_THROWN_GAME = 2 * GAME_POINTS // 4


def price(view: "View", move: "Move") -> "tuple[int, Move]":
    """The points that a legal move loses, and the move that loses none."""
    if view.hand_size == 1 and view.phase != DRAWING:
        return 0, move
    options = Options(view)
    listed = options.listed
    out = goes_out(view, move)
    throws_the_game = out and winner_if_out(view.after(move)) not in (None, view.side)
    values = weigh(options, listed, "-coach") if len(listed) > 1 else [0]
    best = listed[values.index(max(values))]
    own = [values[listed.index(option)] for option in _options_like(options, move, out)]
    lost = (max(values) - min(own or [max(values)])) * POINTS_A_UNIT >> 2 * SCALE_BITS
    if throws_the_game and best[1] not in (GO_OUT, TAKE_PILE):
        lost = max(lost, _THROWN_GAME)
    elif not out and view.melds.spoilt_by(move):  # which is never an option, and so not learnt
        lost += NATURAL_CANASTA - MIXED_CANASTA
    if not lost:
        return 0, move
    return lost, options.move_for(best) or simple_meld(view, best[0], best[2], best[3])


def _options_like(options: Options, move: "Move", out: bool) -> "list[Option]":
    """A meld of several ranks is several options. A move that is like none is not faulted."""
    listed = options.listed
    if move.action == DISCARD:
        return [(move.card, THROW, 0, 0)]
    if options.view.phase == DRAWING or out or not options.view.melds.opened:
        uses = {DRAW: DRAW_CARD, TAKE: TAKE_PILE}
        use = uses.get(move.action, GO_OUT if out else OPEN)
        return [option for option in listed if option[1] == use]
    return [option for group in move.groups for option in _nearest(listed, group)]


def _nearest(listed: "list[Option]", group: "Group") -> "list[Option]":
    rank, naturals, wilds = group[0], group[1], group[2] + group[3]
    alike = [
        (abs(option[2] - naturals) + abs(option[3] - wilds), option)
        for option in listed
        if option[0] == rank and option[1] != THROW and bool(option[3]) == bool(wilds)
    ]
    return [min(alike)[1]] if alike else []
