"""The bots and the reasons of Hand and Foot."""
