"""The title and the menus behind it. Each screen is in the heap only while it is up."""
