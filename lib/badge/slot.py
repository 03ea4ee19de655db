"""The slot: the part of the heap in which the turn, the bots and the screens take turns.

The store, the shell, the table and one game stay loaded. All other code is imported into the
slot, and dropped when the next user needs it. Nothing else in the program drops a module.
On CPython, which has heap to spare, nothing is dropped.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

TURN, BOTS = 1, 2  # the users that keep the slot until another asks for it
IS_BADGE = sys.implementation.name != "cpython"
# bundle-safe: a bundle's files all have the same ending
IS_SOURCE = IS_BADGE and __file__.endswith(".py")  # a bundle that the badge has to compile
_DROPPABLE = ("ui", "engine", "badge", "adafruit_display_text")
_DONE_WITH = ("normal", "easy", "beginner", "header", "rng")
_NETWORK, _COUNT = "engine.bots.network", "engine.bots.endgame"  # these two never fit together
_MODULE_TABLE_SIZE = 100  # more entries than `sys.modules` ever has


class Slot:
    """A screen is imported and run inside `with slot:`, and is dropped at the block's end.

    Blocks nest, so a screen can open another. `before_loading` is called ahead of each wait.
    """

    is_full = False  # whether the bots share the slot with a screen, which leaves no room to spare
    _has_garbage = False  # whether a module has been dropped since the last collection here

    def __init__(self, before_loading: "Callable[[], None]") -> None:
        self._before_loading = before_loading
        self._kept: list[list[str]] = []  # for each user: the modules that were there before it
        self._holder = 0  # TURN or BOTS, if one of them is the innermost user
        self._game: list[str] = []  # the modules of the game that is loaded

    def __enter__(self) -> None:
        self.free()
        self._before_loading()
        if self._has_garbage:  # or the next module would be strewn among the last one's remains
            self._has_garbage = False
            gc.collect()
        self._kept.append(list(sys.modules))

    def __exit__(self, *_: object) -> None:
        self.free()
        loaded = len(sys.modules)
        drop_all_but(self._kept.pop() + self._game)
        self._has_garbage |= len(sys.modules) < loaded

    def give_to(self, holder: int) -> None:
        """Keep whatever is imported from now on for TURN or BOTS, until the slot is next used."""
        if holder != self._holder:
            self.__enter__()
            self._holder = holder
            Slot.is_full = holder == BOTS and len(self._kept) > 1

    def free(self) -> None:
        """Drop the turn or the bots, whichever has the slot."""
        if self._holder:
            self._holder, Slot.is_full = 0, False
            self.__exit__()

    def make_room(self, *others: str) -> None:
        """Drop the other bots and these modules, for the expert to have the heap.

        A module is named in full, or by its last part. Beside a screen, "opening" always goes.
        """
        if self._holder == BOTS and IS_BADGE and not IS_SOURCE:  # source is slow to load again
            gone = _DONE_WITH + others + ("opening",) * Slot.is_full
            # A bundle makes a literal anew at each use, so they are made outside the loops.
            dot, bots, rng = ".", ".bots.", "engine.rng"
            names = [name for name in sys.modules if bots in name or name == rng]
            names = [each for each in names if each in gone or each[each.rfind(dot) + 1 :] in gone]
            drop(names)
            if names and (_NETWORK in names or _COUNT in names):
                gc.collect()  # so that the other of the two is not strewn among its remains

    def load_game(self, modules: "Sequence[str]") -> None:
        """Drop the last game's modules, and load these to stay until the next call."""
        drop(self._game)
        self._game = []
        with self:
            if IS_BADGE:
                gc.collect()  # so that what is to stay is not scattered among garbage
            for name in modules:
                __import__(name)
            before = self._kept[-1]
            self._game = [name for name in sys.modules if name in modules or name not in before]


class TemporaryImports:
    """Whatever is imported inside `with TemporaryImports():` lives only as long as its objects.

    This is for the serial link and for the telling of moves, which run beside the slot's user.
    """

    def __enter__(self) -> None:
        self._kept = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        drop_all_but(self._kept)


def drop_all_but(kept: list[str]) -> None:
    drop([name for name in sys.modules if name not in kept])


def drop(names: "Sequence[str]") -> None:
    """Free these modules' heap. Objects of the store, the saves and the rules go on working."""
    for name in names if IS_BADGE else ():
        if name in sys.modules and name.split(".")[0] in _DROPPABLE:
            module = sys.modules.pop(name)
            if not (name.startswith("badge.") or ".saves" in name or name.endswith(".rules")):
                _empty(module)
            package, _, child = name.rpartition(".")
            # bundle-safe: a module's name is never shortened
            if package in sys.modules and hasattr(sys.modules[package], child):
                # bundle-safe: likewise
                delattr(sys.modules[package], child)


def _empty(module: "Any") -> None:
    """Clear a module and its classes, or one stale pointer on the stack could keep it all alive."""
    # bundle-safe: it takes every value, whatever its name
    for value in module.__dict__.values():
        # bundle-safe: both are the name of the compiled module
        if type(value) is type and getattr(value, "__module__", "") == module.__name__:
            # bundle-safe: these names only go back to the same class
            for name in list(value.__dict__):
                # bundle-safe: likewise
                setattr(value, name, None)
    # bundle-safe: it clears every name
    module.__dict__.clear()


def empty_objects(*things: object) -> None:
    """Clear objects that are done with, so that a stale pointer to one keeps little alive."""
    for thing in things if IS_BADGE else ():
        # bundle-safe: these names only go back to the same object
        for name in thing.__dict__:
            # bundle-safe: likewise
            setattr(thing, name, None)


def forget_failed_imports() -> None:
    """Free any module that failed to load, which a deleted entry of `sys.modules` still holds."""
    table: Any = sys.modules
    for entry in range(_MODULE_TABLE_SIZE if IS_BADGE else 0):  # a small number is its own hash
        table[entry] = None
        del table[entry]


def forget_constructors(*classes: type) -> None:
    """Free the code of these classes' `__init__`, once their only instances have been made."""
    for each in classes if IS_BADGE else ():
        each.__init__ = None  # type: ignore[misc]
