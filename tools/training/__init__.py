"""Trains the experts and the coaches by self-play. Run `python -m tools.training --help`.

This folder holds what both trainers share. `compiled` trains Canasta on a numba copy of its rules,
and `on_engine` trains the other games on the engine itself.
"""
