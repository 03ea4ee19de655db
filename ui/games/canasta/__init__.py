"""The rows, the turn, the hints and the lesson of Badge and Classic."""
