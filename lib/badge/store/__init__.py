"""The stored file, `canasta.sav`, and all that is kept in it. See docs/storage.md."""
