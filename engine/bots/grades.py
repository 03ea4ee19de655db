"""The grades that say how costly a move was. docs/protocol.md says what the points mean."""

FINE, DOUBTFUL, MISTAKE, BLUNDER = range(4)
GRADES = ("fine", "doubtful", "mistake", "blunder")
DOUBTFUL_POINTS, MISTAKE_POINTS, BLUNDER_POINTS = 60, 120, 300  # the least that each loses
GAME_POINTS = 500  # what winning the game adds to a hand's lead, and losing it takes away


def grade_of(lost: int) -> int:
    """Return the grade of a move that loses so many points."""
    return (lost >= DOUBTFUL_POINTS) + (lost >= MISTAKE_POINTS) + (lost >= BLUNDER_POINTS)
