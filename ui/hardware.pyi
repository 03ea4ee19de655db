"""What the screens need from the machine under them. Types only: nothing here is shipped."""

from typing import Protocol

from displayio import Group

from badge.store.state import Store

class Display(Protocol):
    brightness: float
    root_group: Group | None
    def refresh(self) -> bool: ...

class Hardware(Protocol):
    @property
    def display(self) -> Display: ...
    @property
    def store(self) -> Store: ...
    def ticks(self) -> int:
        """Return the time in milliseconds, wrapping to 0 at 2 ** 29."""

    def rest(self, most_ms: int) -> None:
        """Serve the serial port or sleep, returning soon enough to notice a button."""

    def next_event(self) -> int | None:
        """Return the oldest unread event of a button, as `badge.keys` numbers them."""

    def tone(self, hertz: int) -> None:
        """Sound a tone until the next call; 0 is silence."""

    def amplify(self, on: bool) -> None:
        """Switch the amplifier, which draws power even in silence."""

    def collect(self) -> object:
        """Collect garbage, if the heap is small enough to care."""

    def light(self, rgb: int) -> None: ...
    def random_seed(self) -> int: ...
    def usb_connected(self) -> bool: ...
    def freshly_copied(self) -> bool:
        """Whether the game has just been copied, so that boot.py has yet to run."""

    def hand_over_drive(self) -> None:
        """Restart with the drive writable by the computer."""

    def report(self, error: Exception) -> None:
        """Print a traceback on the console."""
