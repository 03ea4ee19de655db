"""Every import on demand, and every drop. Loaded code costs heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_DROPPABLE = ("ui", "engine", "badge", "adafruit_display_text")
_IS_BADGE = sys.implementation.name != "cpython"
_resident: list[str] = []  # the modules of the one game that is in the heap
spared: list[str] = []  # for now, no borrowing drops these


def load(name: str) -> "Any":
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]


def drop(is_unwanted: "Callable[[str], bool]") -> None:
    """Forget these of our modules. Their objects go on working, but for bots' and screens'."""
    for name in [name for name in sys.modules if is_unwanted(name)]:
        if name.split(".")[0] in _DROPPABLE:
            module = sys.modules.pop(name)
            if _IS_BADGE and (".bots." in name or ".screens." in name):
                module.__dict__.clear()  # or one stale pointer on the stack could keep all of it
            package, _, child = name.rpartition(".")
            if package in sys.modules and hasattr(sys.modules[package], child):
                delattr(sys.modules[package], child)


def change_game(game: str, modules: "Sequence[str]") -> None:
    """Drop every other game, and keep these modules and this game's until the next change."""
    drop(lambda name: ".games." in name and name.split(".")[2] != game)
    with_the_last = [name for name in _resident if ".games" not in name and name not in modules]
    drop(lambda name: name in with_the_last)
    before = list(sys.modules)
    for name in modules:
        load(name)
    _resident[:] = [
        name for name in sys.modules if ".games" in name or name in modules or name not in before
    ]


class Borrowing:
    """What is imported inside `with Borrowing():` is dropped at its end."""

    def __enter__(self) -> None:
        self._kept = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        kept = self._kept
        drop(lambda name: not (name in kept or name in _resident or name in spared))
