"""Copies a deal, on the badge too, which has no `copy` module."""

from engine.deal import BaseDeal
from engine.melds import BaseMelds
from engine.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def copy_of(deal: BaseDeal) -> BaseDeal:
    """Return a deal that can be played on by itself. It shares only what no move changes."""
    copy: BaseDeal = _copy(deal, {id(deal.stock): deal.stock})
    return copy


def _copy(thing: "Any", made: "dict[int, Any]") -> "Any":
    """Copy a part of a deal. `made` has the arrays copied so far, since one may have two names."""
    if type(thing) is list:
        return [_copy(each, made) for each in thing]
    if type(thing) is bytearray:
        if id(thing) not in made:
            made[id(thing)] = bytearray(thing)
        return made[id(thing)]
    if not isinstance(thing, (BaseDeal, Table, BaseMelds)):
        return thing
    copy = object.__new__(type(thing))
    # bundle-safe: these names only go to an object of the same class
    for name, value in thing.__dict__.items():
        # bundle-safe: likewise
        setattr(copy, name, _copy(value, made))
    return copy
