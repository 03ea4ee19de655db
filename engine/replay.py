"""Going back in the hand that is being played, or has just ended."""

from engine.deal import BaseDeal
from engine.melds import BaseMelds
from engine.saves.journal import read
from engine.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from engine.game import Game
    from engine.moves import Move


def replay(game: "Game") -> "Iterator[Move]":
    """Deal the hand again, and make the moves of its journal.

    Yields each move just before it is made. The journal stays whole.
    """
    game.history = game.history[: (game.hand_number - 1 - game.merged) * game.rules.sides]
    game.start_hand()
    for _, move, _ in read(game.journal):
        yield move
        game.deal.apply(move)
    game.score_if_over()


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
