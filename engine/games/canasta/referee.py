"""Whether a move is legal. Every refusal fits one 26-character line of the screen."""

from engine.cards import BLACK_THREE, HOLDABLE, WILDS, card_name, is_wild
from engine.moves import DISCARD, DRAW, TAKE, UNREADABLE, Move
from engine.phases import DREW
from engine.referee import (
    KEEP_A_CARD,
    TOLD_TO_STAY,
    groups_refusal,
    minimum_refusal,
    opening_points,
    turn_refusal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View


def refusal(view: "View", move: Move) -> str | None:
    """Why the seat may not make this move, or None if it may."""
    if move.action > DISCARD or any(group[0] == WILDS for group in move.groups):
        return UNREADABLE  # they are other games' moves
    fault, action = turn_refusal(view, move), move.action
    if fault:
        return fault
    if action == DRAW:
        return "No stock: take the pile" if must_take(view) else None
    if action == DISCARD:
        return (
            "Meld it to go out" if view.hand_size == 1 and view.melds.going_out_refusal() else None
        )
    fault = claim_refusal(view, move) if action == TAKE else None
    return fault or groups_refusal(view, move) or _laying_refusal(view, move)


def must_take(view: "View") -> bool:
    if view.table.stock_size or not view.rules.play_on:
        return False
    return refusal(view, Move(TAKE)) is None


def pile_refusal(view: "View") -> str | None:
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


def claim_refusal(view: "View", move: Move) -> str | None:
    """Why the cards laid with the top card give no right to the pile."""
    fault = pile_refusal(view)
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
    elif not view.melds.opened:
        fault = "Not open: you need two {}s"
    elif view.melds.size[table.top] or (view.rules.take_with_wild and naturals and wilds):
        return None
    elif view.rules.take_with_wild:
        fault = "Need two {0}s or {0}+wild"
    else:
        fault = "You need two {}s"
    return fault.format(card_name(table.top))


def _laying_refusal(view: "View", move: Move) -> str | None:
    out = view.goes_out(move)
    if not out:
        for group in move.groups:
            if group[0] == BLACK_THREE:
                return "Black 3s only to go out"
    if not (view.melds.opened or (out and view.rules.waive_minimum and view.phase == DREW)):
        fault = minimum_refusal(view, opening_points(view, move))
        if fault:
            return fault
    return _going_out_refusal(view.after(move)) if out else None


def _going_out_refusal(after: "View") -> str | None:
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
            return melds.going_out_refusal()
    if rules.must_discard and not after.hand_size:
        return KEEP_A_CARD
    return None if after.may_go_out else TOLD_TO_STAY
