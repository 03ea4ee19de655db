"""Decides whether a move of Canasta is legal. Every refusal fits a line of 26 characters."""

from engine.cards import BLACK_THREE, HOLDABLE, WILDS, card_name, is_wild
from engine.moves import DISCARD, DRAW, DREW, TAKE, UNREADABLE, Move
from engine.referee import (
    KEEP_A_CARD,
    PARTNER_SAID_NO,
    groups_refusal,
    minimum_refusal,
    opening_points,
    turn_refusal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View


def refusal(view: "View", move: Move) -> str | None:
    """Return why the seat may not make this move, or None if it may."""
    if move.action > DISCARD or any(group[0] == WILDS for group in move.groups):
        return UNREADABLE  # they are other games' moves
    reason, action = turn_refusal(view, move), move.action
    if reason:
        return reason
    if action == DRAW:
        return "No stock: take the pile" if must_take(view) else None
    if action == DISCARD:
        return (
            "Meld it to go out" if view.hand_size == 1 and view.melds.going_out_refusal() else None
        )
    reason = claim_refusal(view, move) if action == TAKE else None
    return reason or groups_refusal(view, move) or _meld_refusal(view, move)


def must_take(view: "View") -> bool:
    """Return whether the stock is empty and the rules force the seat to take the pile."""
    if view.table.stock_size or not view.rules.play_on:
        return False
    return refusal(view, Move(TAKE)) is None


def pile_refusal(view: "View") -> str | None:
    """Return why the pile cannot be taken with any cards, or None."""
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
    """Return why the cards melded with the top card give no right to the pile, or None."""
    reason = pile_refusal(view)
    if reason:
        return reason
    table = view.table
    naturals = wilds = 0
    for group in move.groups:
        if group[0] == table.top:
            _, naturals, twos, jokers = group
            wilds = twos + jokers
    if naturals >= 2:
        return None
    if table.frozen:
        reason = "Frozen: you need two {}s"
    elif not view.melds.opened:
        reason = "Not open: you need two {}s"
    elif view.melds.size[table.top] or (view.rules.take_with_wild and naturals and wilds):
        return None
    elif view.rules.take_with_wild:
        reason = "Need two {0}s or {0}+wild"
    else:
        reason = "You need two {}s"
    return reason.format(card_name(table.top))


def _meld_refusal(view: "View", move: Move) -> str | None:
    out = view.goes_out(move)
    if not out:
        for group in move.groups:
            if group[0] == BLACK_THREE:
                return "Black 3s only to go out"
    if not (view.melds.opened or (out and view.rules.waive_minimum and view.phase == DREW)):
        reason = minimum_refusal(view, opening_points(view, move))
        if reason:
            return reason
    return _going_out_refusal(view.after(move)) if out else None


def _going_out_refusal(after: "View") -> str | None:
    """Refuse a meld that leaves one card or none, unless the player can then go out."""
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
    return None if after.may_go_out else PARTNER_SAID_NO
