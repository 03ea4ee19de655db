from engine.cards import HOLDABLE
from engine.moves import DISCARD, DRAW, DRAWING, Move


def choose(view):
    if view.phase == DRAWING:
        return Move(DRAW)
    return Move(DISCARD, card=max(card for card in HOLDABLE if view.hand[card]))


def wants_out(view):
    return False
