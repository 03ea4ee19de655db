"""The trainer for Hand and Foot and Modern, which plays on the engine's own code."""
