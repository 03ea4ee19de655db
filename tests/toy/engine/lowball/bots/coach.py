from engine.games.lowball.bots.normal import choose

from engine.cards import POINTS
from engine.moves import DISCARD


def price(view, move):
    better = choose(view)
    return max(0, POINTS[better.card] - POINTS[move.card]) if move.action == DISCARD else 0, better
