"""Modern American Canasta: talons, risky melds and special hands."""
