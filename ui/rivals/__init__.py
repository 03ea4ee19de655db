"""The eight rivals: their faces and words, the record against them, and the cup."""
