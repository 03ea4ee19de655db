"""Lessons, challenges and feats. None of them touches the game in progress."""
