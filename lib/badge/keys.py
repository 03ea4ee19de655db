"""Numbers the eight buttons, in the order of the PyBadge's shift register."""

B, A, START, SELECT, RIGHT, DOWN, UP, LEFT = range(8)
NAMES = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")
RELEASED = 8  # a press is reported as the key's number, and a release as that plus this
