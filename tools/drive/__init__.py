"""A badge's CIRCUITPY drive, as the computer sees it."""
