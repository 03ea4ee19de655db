"""Where two plays of one deal first differ at seat 0."""

from engine.moves import DISCARD, MELD, TAKE, THREE, Move
from engine.notation import format_move
from engine.saves import journal
from ui.words import YOU, describe, doing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.moves import Group

_PARTS = 3  # of a turn


def first_difference(yours: bytearray, experts: bytearray) -> list[str]:
    for place, (one, other) in enumerate(zip(_parts(yours), _parts(experts))):
        if format_move(one) != format_move(other):
            told = [_told(YOU, one), _told("Expert", other)]
            return [f"First difference, turn {place // _PARTS + 1}:"] + told
    return ["You played just as it did."]


def _parts(moves: bytearray) -> "Iterator[Move]":
    """Yield each turn as its draw or take, all its melds as one move, and its discard."""
    laid: dict[int, Group] | None = None
    for seat, move, _ in journal.read(moves):
        if seat or move.action == THREE:
            continue
        if laid is None:
            laid = {}
            yield Move(move.action)
        for rank, naturals, twos, jokers in move.groups:
            before = laid.get(rank, (rank, 0, 0, 0))
            laid[rank] = rank, before[1] + naturals, before[2] + twos, before[3] + jokers
        if move.action == DISCARD:
            yield Move(MELD, sorted(laid.values()))
            yield move
            laid = None
    if laid is not None:
        yield Move(MELD, sorted(laid.values()))


def _told(name: str, move: Move) -> str:
    if move.action == TAKE:
        return doing(name, "take") + " the pile"
    if move.action == MELD and not move.groups:
        return doing(name, "meld") + " nothing"
    return describe(name, move, 0)
