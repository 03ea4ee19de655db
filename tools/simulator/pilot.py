"""A player made of button presses: it enters any given move as a person would."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from badge.keys import DOWN, LEFT, NAMES, RIGHT, UP, A
from engine.cards import HOLDABLE, JOKER, MELDABLE, TWO
from engine.games.canasta.view import View
from engine.moves import DISCARD, DRAW, TAKE, Move

if TYPE_CHECKING:
    from engine.moves import Group
    from ui.app import App
    from ui.games.canasta.turn import Turn


def presses(script: str) -> list[int]:
    return [NAMES.index(name) for name in script.split()]


def next_move(app: "App", bot: Callable[[View], Move]) -> Iterator[int]:
    """Make the move that `bot` would, if a person is on turn; otherwise press A."""
    turn: Any = app.match.narrator.turn if app.match else None
    if turn is None:
        yield A
        return
    yield from enter(turn, bot(turn.view))
    for _ in range(2):  # the second answers "are you sure?"
        if app.match and app.match.narrator.turn is turn:
            yield A


def enter(turn: "Turn", move: Move) -> Iterator[int]:
    """Every press of a move but the A that confirms it."""
    if move.action == DRAW:
        if turn.on_pile:
            yield LEFT
        return
    if move.action == TAKE:
        yield UP
    # First put back whatever the game has proposed and the move lacks.
    for rank in MELDABLE:
        _, naturals, twos, jokers = _group_in(move, rank)
        while True:
            _, has_naturals, has_twos, has_jokers = _group_in(turn.staging.move(), rank)
            if has_naturals <= naturals and has_twos <= twos and has_jokers <= jokers:
                break
            wild = TWO if has_twos else JOKER
            yield from _go_to(turn, rank if turn.view.hand[rank] else wild)
            yield DOWN
    for group in move.groups:
        yield from _stage_naturals(turn, group)
    for group in move.groups:
        for wild, place in ((TWO, 2), (JOKER, 3)):
            while _group_in(turn.staging.move(), group[0])[place] < group[place]:
                yield from _stage_wild(turn, group[0], wild)
    if move.action == DISCARD:
        yield from _go_to(turn, move.card)


def _stage_naturals(turn: "Turn", group: "Group") -> Iterator[int]:
    rank = group[0]
    if _group_in(turn.staging.move(), rank)[1] < group[1]:
        yield from _go_to(turn, rank)
        yield UP
        while any(
            has > wants
            for has, wants in zip(_group_in(turn.staging.move(), rank), group, strict=True)
        ):
            yield DOWN


def _stage_wild(turn: "Turn", rank: int, wild: int) -> Iterator[int]:
    yield from _go_to(turn, wild)
    yield UP
    while turn.wild_home != rank:
        assert turn.wild_home is not None
        yield RIGHT if turn.wild_home < rank else LEFT
    yield A


def _go_to(turn: "Turn", card: int) -> Iterator[int]:
    held = [kind for kind in HOLDABLE if turn.view.hand[kind]]
    steps = (held.index(card) - held.index(turn.cursor)) % len(held)
    for _ in range(min(steps, len(held) - steps)):
        yield RIGHT if steps <= len(held) // 2 else LEFT


def _group_in(move: Move, rank: int) -> "Group":
    for group in move.groups:
        if group[0] == rank:
            return group
    return (rank, 0, 0, 0)
