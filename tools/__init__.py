"""Desktop only: the `canasta` command and everything behind it."""

from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent  # holds code.py, engine/, ui/ and lib/


class CommandError(Exception):
    """A failure that the user can mend. The message says what is wrong and what to do."""
