"""The table and the play at it, as every game has them."""
