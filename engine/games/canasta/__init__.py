"""Canasta, with its two presets: Badge and Classic."""
