"""Finds the puzzles and proves their answers: `python -m tools.puzzles`."""
