"""The rules of Canasta: no I/O, no clock, and the same results on badge and desktop."""
