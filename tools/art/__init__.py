"""Draws the sprite sheets in `ui/art` from the text files here: `python -m tools.art`."""
