"""What can be wrong with the stored file. Each names its notice in `ui/text/notices.txt`."""

# Nothing is written while one of these holds.
READ_ONLY = "read only"
FULL = "full"
NEWER = "newer"
BROKEN = "broken"
SCATTERED = "scattered"  # until the owner accepts the risk
BLOCKING = (READ_ONLY, FULL, NEWER, BROKEN, SCATTERED)

# Something was lost, and saving goes on.
STALE = "stale"
REBUILT = "rebuilt"
TOO_LONG = "too long"
