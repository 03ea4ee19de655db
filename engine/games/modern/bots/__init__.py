"""The bots and the reasons of Modern."""
