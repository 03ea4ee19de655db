"""Whether a move is legal. Every refusal fits one 26-character line of the screen."""

from engine.cards import (
    BLACK_THREE,
    HOLDABLE,
    JOKER,
    MELDABLE,
    POINTS,
    TWO,
    card_name,
    is_wild,
)
from engine.games.canasta.melds import shape_fault
from engine.moves import DISCARD, DRAW, MELD, TAKE, Move
from engine.phases import DRAWING, DREW, OVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

_NOT_HELD = "You don't hold those cards"


def refusal(view: "View", move: Move) -> str | None:
    """Why the seat may not make this move, or None if it may."""
    action = move.action
    if view.phase == OVER:
        return "The hand is over"
    if view.phase == DRAWING and action in (MELD, DISCARD):
        return "Draw or take first"
    if view.phase != DRAWING and action in (DRAW, TAKE):
        return "Now meld or discard"
    if action == DRAW:
        return "No stock: take the pile" if must_take(view) else None
    if action == DISCARD:
        return _discard_fault(view, move.card)
    if action == TAKE:
        return claim_fault(view, move) or _laying_fault(view, move)
    return _laying_fault(view, move) if move.groups else "Choose cards to meld"


def must_take(view: "View") -> bool:
    if view.table.stock_size or not view.rules.play_on:
        return False
    return refusal(view, Move(TAKE)) is None


def pile_fault(view: "View") -> str | None:
    """Why no cards at all could take the pile."""
    table = view.table
    if not table.pile_size:
        return "The pile is empty"
    if is_wild(table.top):
        return "A wild stops the pile"
    if table.top == BLACK_THREE:
        return "A black 3 stops the pile"
    if table.pile_size == 1:
        if not view.rules.take_single:
            return "Can't take a 1-card pile"
        if view.hand_size == 1:
            return "1 card can't take 1 card"
    return None


def claim_fault(view: "View", move: Move) -> str | None:
    """Why the cards laid with the top card give no right to the pile."""
    fault = pile_fault(view)
    if fault:
        return fault
    table = view.table
    naturals = wilds = 0
    for group in move.groups:
        if group[0] == table.top:
            _, naturals, twos, jokers = group
            wilds = twos + jokers
    if naturals >= 2:
        return None
    if table.frozen:
        fault = "Frozen: you need two {}s"
    elif table.frozen_for(view.side):
        fault = "Not open: you need two {}s"
    elif view.melds.size[table.top] or (view.rules.take_with_wild and naturals and wilds):
        return None
    elif view.rules.take_with_wild:
        fault = "Need two {0}s or {0}+wild"
    else:
        fault = "You need two {}s"
    return fault.format(card_name(table.top))


def opening_points(view: "View", move: Move) -> int:
    """What a move counts toward the minimum: of the pile, only the top card."""
    return move.points() + (POINTS[view.table.top] if move.action == TAKE else 0)


def goes_out(view: "View", move: Move) -> bool:
    """Whether a legal meld or take leaves the player nothing to do but go out."""
    return move.action in (TAKE, MELD) and view.cards_left_after(move) <= 1


def _discard_fault(view: "View", card: int) -> str | None:
    if card not in HOLDABLE or not view.hand[card]:
        return "You don't hold that card"
    if view.hand_size == 1 and view.melds.canastas < view.rules.canastas:
        return "Meld it to go out"
    return None


def _laying_fault(view: "View", move: Move) -> str | None:
    fault = _groups_fault(view, move)
    if fault:
        return fault
    out = goes_out(view, move)
    if not out:
        for group in move.groups:
            if group[0] == BLACK_THREE:
                return "Black 3s only to go out"
    minimum = view.minimum()
    if minimum and not (out and view.rules.waive_minimum and view.phase == DREW):
        points = opening_points(view, move)
        if points < minimum:
            return f"Need {minimum} to open, have {points}"
    return _going_out_fault(view.after(move)) if out else None


def _groups_fault(view: "View", move: Move) -> str | None:
    hand, melds = view.hand, view.melds
    ranks_seen = all_twos = all_jokers = 0
    for rank, naturals, twos, jokers in move.groups:
        if rank not in MELDABLE:
            return "That rank makes no meld"
        if ranks_seen >> rank & 1:
            return "Name each rank once"
        if min(naturals, twos, jokers) < 0 or not naturals + twos + jokers:
            return "Choose cards to meld"
        ranks_seen |= 1 << rank
        all_twos += twos
        all_jokers += jokers
        if naturals > hand[rank] or all_twos > hand[TWO] or all_jokers > hand[JOKER]:
            return _NOT_HELD
        size = melds.size[rank] + naturals + twos + jokers
        if move.action == TAKE and rank == view.table.top:
            size += 1
        fault = shape_fault(rank, size, melds.wilds[rank] + twos + jokers)
        if fault:
            return fault
    return None


def _going_out_fault(after: "View") -> str | None:
    """The never-stranded rule, for a hand of one card or none."""
    rules, melds = after.rules, after.melds
    missing = rules.canastas - melds.canastas
    if missing > 0:
        last_card_will_do = (
            missing == 1
            and not rules.must_discard
            and any(after.hand[card] and melds.completed_by(card) is not None for card in HOLDABLE)
        )
        if not last_card_will_do:
            return (
                "Need 2 canastas to go out" if rules.canastas == 2 else "Need a canasta to go out"
            )
    if rules.must_discard and not after.hand_size:
        return "Keep a card to discard"
    return None if after.may_go_out else "Your partner said no"
