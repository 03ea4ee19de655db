"""Bots. Each is a module with `choose(view)`, which returns the seat's next move.

A bot keeps no state and rolls no dice: the same view always gets the same move.
"""
