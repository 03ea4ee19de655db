"""Trains the expert's weights by self-play. Run `python -m tools.training --help`."""
