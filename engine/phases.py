"""The phases of a turn."""

DRAWING = 0  # the player on turn has yet to draw or take
DREW = 1
TOOK = 2
OVER = 3
