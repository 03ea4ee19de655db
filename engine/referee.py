"""The checks that every game's referee makes.

A `*_refusal` function returns why a move is illegal, or None if it finds nothing wrong. Each
refusal fits one 26-character line of the screen.
"""

from engine.cards import JOKER, TWO
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, DRAWING, MELD, OVER, TAKE, UNREADABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from engine.view import BaseView

PARTNER_SAID_NO = "Your partner said no"
KEEP_A_CARD = "Keep a card to discard"
_NO_CARDS = "Choose cards to meld"


def turn_refusal(view: "BaseView", move: "Move") -> str | None:
    """Refuse a move in the wrong phase, a discard that is not held, or a meld of no cards."""
    action = move.action
    if view.phase == OVER:
        return "The hand is over"
    if action > DISCARD:
        return UNREADABLE
    if (view.phase == DRAWING) != (action in (DRAW, TAKE)):
        return "Draw or take first" if view.phase == DRAWING else "Now meld or discard"
    if action == DISCARD and not (move.card < len(view.hand) and view.hand[move.card]):
        return "You don't hold that card"
    return _NO_CARDS if action == MELD and not move.groups else None


def groups_refusal(view: "BaseView", move: "Move") -> str | None:
    """Refuse cards that are not held, or that would leave a meld with an illegal shape."""
    hand, melds = list(view.hand), view.melds
    named = unfinished = 0  # a bit for each rank
    for group, laid in zip(move.groups, move.groups_with(view.table.top)):
        rank, naturals, twos, jokers = group
        if rank not in melds.ranks:
            return "That rank makes no meld"
        if unfinished >> rank & 1:
            return "Name each rank once"
        if min(group) < 0 or not naturals + twos + jokers:
            return _NO_CARDS
        hand[rank] -= naturals
        hand[TWO] -= twos
        hand[JOKER] -= jokers
        if min(hand) < 0:
            return "You don't hold those cards"
        wilds = laid[2] + laid[3]
        size = laid[1] + wilds
        if not named >> rank & 1:
            size += melds.size[rank]
            wilds += melds.wilds[rank]
        reason = melds.shape_refusal(rank, size, wilds)
        if reason:
            return reason
        named |= 1 << rank
        unfinished |= (size != CANASTA or not melds.restarts) << rank
    return None


def opening_points(view: "BaseView", move: "Move") -> int:
    """Return what a move counts toward the minimum. Of the pile, only the top card counts."""
    values = view.rules.values_of_cards
    return move.points(values) + (values[view.table.top] if move.action == TAKE else 0)


def minimum_refusal(view: "BaseView", points: int) -> str | None:
    """Refuse an opening that is worth less than the side's minimum."""
    minimum = view.minimum()
    return f"Need {minimum} to open, have {points}" if points < minimum else None
