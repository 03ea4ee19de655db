from engine.moves import MELD, TAKE
from engine.referee import turn_refusal


def refusal(view, move):
    return "Only draw and discard" if move.action in (TAKE, MELD) else turn_refusal(view, move)
