"""A player made of button presses: it enters any given move as a person would."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from badge.keys import DOWN, LEFT, NAMES, RIGHT, UP, A, B
from engine.cards import JOKER, KINDS, RANKS, TWO, WILDS
from engine.moves import DISCARD, DRAW, DRAWING, MELD, TAKE, Move

if TYPE_CHECKING:
    from ui.app import App
    from ui.table.turn import BaseTurn

_LONGEST_MENU = 40


def presses(script: str) -> list[int]:
    """Return the keys that a text such as "A DOWN A" names."""
    return [NAMES.index(name) for name in script.split()]


def go_to(app: "App", label: str) -> Iterator[int]:
    """Move the cursor of the menu or form on the screen to the item that begins with `label`."""
    from tools.simulator.reading import chosen_line, text_on  # only once Blinka is set up

    for _ in range(_LONGEST_MENU):
        if chosen_line(app.hardware.display.root_group).startswith(label):
            return
        yield DOWN
    shown = text_on(app.hardware.display.root_group)
    raise LookupError(f"no item begins with {label!r} on this screen:\n{shown}")


def follow(app: "App", path: str) -> Iterator[int]:
    """Take steps such as "Extras, Feats, B": each is a button to press or an item to choose."""
    for step in filter(None, path.split(", ")):
        if step not in NAMES:
            yield from go_to(app, step)
        yield NAMES.index(step) if step in NAMES else A


def next_move(app: "App", bot: Callable[[Any], Move]) -> Iterator[int]:
    """Make the move that `bot` would, if a person is on turn; otherwise press A."""
    turn: Any = app.match.narrator.turn if app.match else None
    if turn is None:
        yield A
        return
    yield from enter(turn, bot(turn.view))
    for _ in range(2):  # the second answers "are you sure?"
        if app.match and app.match.narrator.turn is turn:
            yield A


def enter(turn: "BaseTurn", move: Move) -> Iterator[int]:
    """Yield every press of a move but the A that confirms it."""
    if move.action == TAKE:
        yield UP
    elif turn.on_pile and turn.view.phase == DRAWING:
        yield LEFT
    elif turn.staging.has_cards() and (move.action != MELD or _surplus(turn, move) > 1):
        yield B
    if move.action in (TAKE, MELD):
        yield from _put_back(turn, move)
        yield from _stage(turn, move)
    elif move.action == DISCARD:
        yield from _go_to(turn, move.card)
    elif move.action != DRAW:
        yield from [B] if turn.on_b and turn.on_b[0].action == move.action else _to_a_three(turn)


def _surplus(turn: "BaseTurn", move: Move) -> int:
    """Count the ranks with a card staged that the move lacks. B cannot put a last card back."""
    return sum(_has_too_many(turn, move, rank) for rank in range(RANKS)) * bool(
        turn.view.hand_size > 1
    )


def _has_too_many(turn: "BaseTurn", move: Move, rank: int) -> bool:
    pairs = zip(_laid_on(turn.staging.move(), rank), _laid_on(move, rank), strict=True)
    return any(has > wants for has, wants in pairs)


def _put_back(turn: "BaseTurn", move: Move) -> Iterator[int]:
    for rank in reversed(range(RANKS)):
        while _has_too_many(turn, move, rank):
            wild = TWO if _laid_on(turn.staging.move(), rank)[1] else JOKER
            yield from _go_to(turn, rank if rank != WILDS and turn.view.hand[rank] else wild)
            yield DOWN


def _stage(turn: "BaseTurn", move: Move) -> Iterator[int]:
    ranks = sorted({group[0] for group in move.groups})
    for rank in ranks:
        while _laid_on(turn.staging.move(), rank)[0] < _laid_on(move, rank)[0]:
            yield from _press_on(turn, rank, UP)
        yield from _put_back(turn, move)
    for rank in ranks:
        for wild, place in ((TWO, 1), (JOKER, 2)):
            while _laid_on(turn.staging.move(), rank)[place] < _laid_on(move, rank)[place]:
                yield from _stage_wild(turn, rank, wild)
                yield from _put_back(turn, move)


def _press_on(turn: "BaseTurn", card: int, key: int) -> Iterator[int]:
    yield from _go_to(turn, card)
    before = bytes(turn.staging.free)
    yield key
    assert turn.staging.free != before, "the buttons cannot make this move"


def _stage_wild(turn: "BaseTurn", rank: int, wild: int) -> Iterator[int]:
    yield from _go_to(turn, wild)
    yield UP
    assert rank in turn.staging.homes_for_wilds(), "the buttons cannot make this move"
    while turn.wild_home != rank:
        assert turn.wild_home is not None
        yield RIGHT if turn.wild_home < rank else LEFT
    yield A


def _to_a_three(turn: "BaseTurn") -> Iterator[int]:
    return _go_to(turn, 0 if turn.view.hand[0] else KINDS - 1)


def _go_to(turn: "BaseTurn", card: int) -> Iterator[int]:
    held = [kind for kind in range(KINDS) if turn.view.hand[kind]]
    steps = (held.index(card) - held.index(turn.cursor)) % len(held)
    for _ in range(min(steps, len(held) - steps)):
        yield RIGHT if steps <= len(held) // 2 else LEFT


def _laid_on(move: Move, rank: int) -> list[int]:
    """Return the naturals, twos and jokers that a move lays on a rank."""
    return [sum(group[place] for group in move.groups if group[0] == rank) for place in (1, 2, 3)]
