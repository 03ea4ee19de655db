"""Every import on demand, and every drop. Loaded code costs heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_DROPPABLE = ("ui", "engine", "badge", "adafruit_display_text")
_IS_BADGE = sys.implementation.name != "cpython"
# bundle-safe: the host's file has the same ending
IS_SOURCE = _IS_BADGE and __file__.endswith(".py")  # a bundle that the badge has to compile
_MOST_SLOTS = 100  # in the table of modules
_resident: list[str] = []  # the modules that the game in the heap needs
spared: list[str] = []  # for now, no borrowing drops these


def load(name: str) -> "Any":
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]


def drop(is_unwanted: "Callable[[str], bool]", for_good: bool = False) -> None:
    """Forget these modules. Their objects go on working, but for bots', turns' and menus'.

    `for_good` makes that all but rules.
    """
    for name in [name for name in sys.modules if is_unwanted(name)]:
        if name.split(".")[0] in _DROPPABLE:
            module = sys.modules.pop(name)
            is_passing = (
                (".bots." in name and "rating" not in name)
                or ".screens." in name
                or ".turn" in name
                or ".puzzles" in name
            )
            if _IS_BADGE and (is_passing or (for_good and not _is_of_rules(name))):
                _empty(module)
            package, _, child = name.rpartition(".")
            # bundle-safe: a module's name is never shortened
            if package in sys.modules and hasattr(sys.modules[package], child):
                # bundle-safe: likewise
                delattr(sys.modules[package], child)


def _empty(module: "Any") -> None:
    """Or one stale pointer on the firmware's stack, to it or to an instance, could keep it all."""
    # bundle-safe: it takes every value, whatever its name
    for value in module.__dict__.values():
        # bundle-safe: both are the name of the compiled module
        if type(value) is type and getattr(value, "__module__", "") == module.__name__:
            try:
                # bundle-safe: these names only go back to the same class
                names = list(value.__dict__)
            except MemoryError:  # dropping is how room is made, so it must not need any
                continue
            for name in names:
                # bundle-safe: the name came from this class
                setattr(value, name, None)
    # bundle-safe: it clears every name
    module.__dict__.clear()


def forget_failed_imports() -> None:
    """The badge unlists such a module, but its slot in the table still keeps it alive."""
    table: Any = sys.modules
    for slot in range(_MOST_SLOTS if _IS_BADGE else 0):  # a small number is its own hash
        table[slot] = None
        del table[slot]


def drop_other_games(game: str) -> None:
    drop(lambda name: ".games." in name and name.split(".")[2] != game, True)


def change_game(game: str, modules: "Sequence[str]") -> None:
    """Drop every other game, and load these modules of this one."""
    drop_other_games(game)
    if _IS_BADGE and not IS_SOURCE:  # the new game may need less of what games share
        drop(lambda name: name in _resident and ".games" not in name, True)
    _resident[:] = [name for name in sys.modules if ".games" in name or name in _resident]
    for name in modules:
        load_for_good(name)


def load_for_good(name: str) -> None:
    """No borrowing drops it, nor what it imports."""
    before = list(sys.modules)
    load(name)
    _resident.extend([each for each in sys.modules if each not in before])


class Borrowing:
    """What is imported inside `with Borrowing():` is dropped at its end."""

    def __enter__(self) -> None:
        self._kept = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        kept = self._kept
        drop(
            lambda name: (
                not (name in kept or name in _resident or name in spared or _is_of_rules(name))
            )
        )


def _is_of_rules(name: str) -> bool:
    """A game's rules, or a package above them. Their instances would keep a dropped copy alive."""
    return name.startswith("engine.games.") and name.split(".")[3:] in ([], ["rules"])


def forget_constructors(*classes: type) -> None:
    """Of classes whose only instance has been made. The desktop may make more."""
    for each in classes if _IS_BADGE else ():
        each.__init__ = None  # type: ignore[misc]
