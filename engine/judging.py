"""How costly a move was. docs/protocol.md says what the points mean."""

FINE, DOUBTFUL, MISTAKE, BLUNDER = range(4)
GRADES = ("fine", "doubtful", "mistake", "blunder")
_LEAST_LOST = (60, 120, 300)  # by a doubtful move, a mistake and a blunder
GAME_POINTS = 500  # what winning the game adds to a hand's lead, and losing it takes away


def grade_of(lost: int) -> int:
    return sum(lost >= least for least in _LEAST_LOST)
