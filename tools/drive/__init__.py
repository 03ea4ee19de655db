"""Finding, identifying and writing to a badge's CIRCUITPY drive from the computer."""
