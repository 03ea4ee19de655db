"""Decides whether a move of Hand and Foot is legal. Every refusal fits 26 characters."""

from engine.cards import BLACK_THREE, JOKER, RED_THREE, TWO, WILDS, card_name, is_wild
from engine.moves import DISCARD, DRAW, TAKE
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
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move


def refusal(view: "View", move: "Move") -> str | None:
    """Return why the seat may not make this move, or None if it may."""
    reason = turn_refusal(view, move)
    if reason or move.action in (DRAW, DISCARD):
        return reason
    return (
        (claim_refusal(view, move) if move.action == TAKE else None)
        or groups_refusal(view, move)
        or minimum_refusal(view, opening_points(view, move))
        or (_going_out_refusal(view.after(move)) if view.goes_out(move) else None)
    )


def pile_refusal(view: "View") -> str | None:
    """Return why the pile cannot be taken with any cards, or None."""
    table = view.table
    if not table.pile_size:
        return "The pile is empty"
    if view.rules.open_first and not view.melds.opened:
        return "Open before you take"
    if table.top in (BLACK_THREE, RED_THREE):
        return "A 3 stops the pile"
    return "A wild stops the pile" if is_wild(table.top) and not view.rules.wild_books else None


def claim_refusal(view: "View", move: "Move") -> str | None:
    """Return why the cards melded with the top card give no right to the pile, or None."""
    top = view.table.top
    place = 3 if top == JOKER else 2 if top == TWO else 1
    alike = sum(group[place] for group in move.groups if group[0] == min(top, WILDS))
    return pile_refusal(view) or (None if alike > 1 else f"You need two {card_name(top)}s")


def _going_out_refusal(after: "View") -> str | None:
    """Refuse a meld that leaves one card or none, unless the player can then go out."""
    reason = after.melds.going_out_refusal()
    if reason or not after.partners_are_in_foot():
        return reason or "Partner must play the foot"
    if after.rules.must_discard and not after.hand_size:
        return KEEP_A_CARD
    return None if after.may_go_out else PARTNER_SAID_NO
