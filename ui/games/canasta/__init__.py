"""What Badge and Classic add to the table and the pages, and their puzzles."""
