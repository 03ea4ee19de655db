"""`canasta backup` and `canasta restore`."""
