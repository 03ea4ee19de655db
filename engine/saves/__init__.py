"""Rules, settings and games as the bytes that are stored. docs/storage.md gives the layouts."""
