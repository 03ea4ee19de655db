"""The eight buttons, numbered as the PyBadge's shift register has them."""

B, A, START, SELECT, RIGHT, DOWN, UP, LEFT = range(8)
NAMES = ("B", "A", "START", "SELECT", "RIGHT", "DOWN", "UP", "LEFT")
RELEASED = 8  # an event is a key, plus this when the key was let go
