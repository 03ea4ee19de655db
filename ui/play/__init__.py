"""Screens that open during a game or after a hand. Each is in the heap only while it is up."""
