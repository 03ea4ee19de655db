"""Hand and Foot: two hands a player, and books to collect."""
