"""`canasta scores`: the log of finished games, from a badge or a copy of its file."""
