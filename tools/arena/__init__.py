"""`canasta arena`: bots against bots."""
