"""Screens: buttons in, moves to the engine, tiles out."""
