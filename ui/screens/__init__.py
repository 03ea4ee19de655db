"""Screens that are loaded only while they are up. Each has `run(app, ...)`."""
