"""What a move is expected to cost, by a network that has learnt from paired play-outs.

It is the expert's network with other weights, which score each option in points.
"""

from engine.games.canasta.bots.expert import ranked, weigh
from engine.games.canasta.bots.habits import simple_meld
from engine.games.canasta.bots.network import SCALE_BITS
from engine.games.canasta.bots.options import DRAW_CARD, GO_OUT, OPEN, TAKE_PILE, THROW, Options
from engine.games.canasta.bots.outlook import winner_if_out
from engine.games.canasta.referee import goes_out, must_take
from engine.games.canasta.scoring import MIXED_CANASTA, NATURAL_CANASTA
from engine.judging import DOUBTFUL_POINTS, GAME_POINTS
from engine.moves import DISCARD, DRAW, MELD, TAKE
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.bots.options import Option
    from engine.games.canasta.view import View
    from engine.moves import Group, Move

POINTS_A_UNIT = 32  # of the network's score
_ERROR = 30  # play-outs bear out all of a gap in its scores but about this much
# Playing on instead of ending a lost game is taken to win one such game in four.
_THROWN_GAME = 2 * GAME_POINTS // 4


def price(view: "View", move: "Move") -> "tuple[int, Move]":
    """The points that a legal move loses against the expert's, and that move.

    The network's own favourite would often be the option that it most overrates.
    """
    if view.hand_size == 1 and view.phase != DRAWING:
        return 0, move
    options, out = Options(view), goes_out(view, move)
    listed = options.listed
    values = weigh(options, listed, "-coach") if len(listed) > 1 else [0]
    own = [values[listed.index(option)] for option in _options_like(options, move, out)]
    certain = 0  # what is never an option cannot be learnt
    if out and winner_if_out(view.after(move)) not in (None, view.side):
        certain = 0 if must_take(view) else _THROWN_GAME
    elif not out and view.melds.spoilt_by(move):
        certain = NATURAL_CANASTA - MIXED_CANASTA
    if not certain and (not own or _points(max(values) - min(own)) < DOUBTFUL_POINTS):
        return 0, move  # whatever the expert plays, so the badge is spared asking it
    best = ranked(options)[0]
    lost = certain + (_points(values[listed.index(best)] - min(own)) if own else 0)
    if not lost or (_is_part_of(best, move) and not certain):
        return 0, move
    return lost, options.move_for(best) or simple_meld(view, best[0], best[2], best[3])


def _points(gap: int) -> int:
    return max(0, (gap * POINTS_A_UNIT >> 2 * SCALE_BITS) - _ERROR)


def _is_part_of(option: "Option", move: "Move") -> bool:
    """The expert may well go on to lay the rest of such a move."""
    laid = [(rank, twos + jokers) for rank, _, twos, jokers in move.groups]
    return move.action == MELD and option[1] != THROW and (option[0], option[3]) in laid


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
