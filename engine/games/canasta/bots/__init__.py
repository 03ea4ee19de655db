"""The bots and the reasons of Badge and Classic."""
