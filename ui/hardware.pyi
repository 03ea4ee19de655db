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
        """Milliseconds, wrapping to 0 at 2 ** 29."""

    def rest(self, most_ms: int) -> None:
        """Serve the serial port or sleep, returning soon enough to notice a button."""

    def next_event(self) -> int | None:
        """The oldest unread event, as `badge.keys` numbers them."""

    def tone(self, hertz: int) -> None:
        """Sound until the next call; 0 is silence."""

    def amplify(self, on: bool) -> None:
        """The amplifier draws power even in silence."""

    def collect(self) -> object:
        """Collect garbage, if the heap is small enough to care."""

    def is_crowded(self, wanted: int = 0) -> bool:
        """Whether, with `wanted` more bytes used, code that can be loaded again should go."""

    def hang_up(self) -> None:
        """Free the serial link's heap, and forget any half-sent reply: the computer asks again."""

    def light(self, rgb: int) -> None: ...
    def random_seed(self) -> int: ...
    def usb_connected(self) -> bool: ...
    def freshly_copied(self) -> bool:
        """Whether boot.py has yet to run."""

    def hand_over_drive(self) -> None:
        """Restart with the drive writable by the computer."""

    def report(self, error: Exception) -> None:
        """Print a traceback on the console."""
