"""Runs a bundle on the real PyBadge firmware. docs/emulator.md has the script language."""
