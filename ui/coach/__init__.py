"""Hints, blunder warnings and the review. Each is in the heap only while it is in use."""
