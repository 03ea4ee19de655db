"""Runs the game on MicroPython, over stand-ins for the badge's display and buttons.

Everything here but `host.py` runs on that VM, so it keeps to the badge's dialect.
"""
