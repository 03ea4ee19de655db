"""`canasta flash`: installing the game on a badge."""
