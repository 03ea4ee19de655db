"""The bot `student`, which plays as `normal` does but keeps to the badge's principles.

It takes the first of its candidate moves that keeps every principle. The first candidate is
`normal`'s own move, and the others are what `normal` would do instead.
"""

from collections.abc import Callable, Iterator
from typing import Any

from engine.cards import JOKER, KINDS, TWO, WILDS
from engine.games import load_bot, load_principles
from engine.loader import load
from engine.moves import DISCARD, DRAW, DRAWING, MELD, Move
from engine.view import unseen_cards


def student(
    game: str, left_out: int | None = None, reversed_one: int | None = None
) -> Callable[[Any], Move]:
    """Return the game's student.

    To measure a principle, give its number as one that the student does not know, or as one that
    it goes against whenever it can.
    """
    normal, principles = load_bot(game, "normal"), load_principles(game)
    refusal = load(f"engine.games.{game}.referee").refusal
    wanted = [] if reversed_one is None else [reversed_one]

    def choose(view: Any) -> Move:
        own, kept = normal(view), None
        for move in candidates(view, own) if own.action <= DISCARD else ():
            if move is own or not refusal(view, move):
                broken = [each for each in principles.broken(view, move) if each != left_out]
                if broken == wanted:
                    return move
                kept = kept or (None if broken else move)
        return kept or own

    return choose


def candidates(view: Any, own: Move) -> Iterator[Move]:
    """Yield `normal`'s own move, and then other moves in the order in which it would like them."""
    yield own
    game = f"engine.games.{view.rules.game}."
    if view.phase == DRAWING:
        yield from filter(None, (Move(DRAW), load(game + "plans").way_to_take(view)))
        return
    if own.action == MELD and view.melds.opened:
        yield from _smaller_melds(view, own)
    refusal = load(game + "referee").refusal
    held = [card for card in range(KINDS) if not refusal(view, Move(DISCARD, card=card))]
    for card in sorted(held, key=_discard_costs(view)):
        yield Move(DISCARD, card=card)
    yield from _other_melds(view)


def _other_melds(view: Any) -> Iterator[Move]:
    """Yield the usual melds of each rank, which `normal` may have passed over."""
    options = load(f"engine.games.{view.rules.game}.bots.expert").EXPERT.options_type(view)
    return (move for move in map(options.move_for, options.listed) if move.action == MELD)


def _smaller_melds(view: Any, own: Move) -> Iterator[Move]:
    """Yield a meld's parts: one rank, then without its wilds, and then with fewer naturals."""
    groups = list(own.groups)
    if own.wilds() and sum(view.hand) > view.wilds_held():
        without = view.after(Move(MELD))
        without.hand[TWO] = without.hand[JOKER] = 0
        groups += load_bot(view.rules.game, "normal")(without).groups
    parts = groups + [(WILDS, 0, view.hand[TWO], view.hand[JOKER])] * bool(own.wilds())
    parts += [(rank, count - less, 0, 0) for rank, count, _, _ in groups for less in (0, 1, 2)]
    moves = (Move(MELD, [part]) for part in parts if part[1] >= 0)
    return (move for move in moves if move.size() and not view.goes_out(move))


def _discard_costs(view: Any) -> Callable[[int], int]:
    """Return the function by which the game's `normal` judges a discard."""
    normal = load(f"engine.games.{view.rules.game}.bots.normal")
    if hasattr(normal, "discard_costs"):
        costs: list[int] = normal.discard_costs(view)
        return costs.__getitem__
    extra = [unseen_cards(view)] * (view.rules.game == "modern")
    return lambda card: normal.discard_cost(view, card, *extra)
