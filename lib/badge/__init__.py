"""The only code that touches pins, flash and USB."""
