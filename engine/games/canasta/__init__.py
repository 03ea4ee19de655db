"""Badge and Classic: the game as it was first played, in two presets."""
