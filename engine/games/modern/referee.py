"""Decides whether a move of Modern is legal. Every refusal fits a line of 26 characters."""

from engine.cards import NATURALS, POINTS, WILDS, card_name, is_wild
from engine.games.modern.specials import special_hand
from engine.games.modern.view import is_seven_or_ace
from engine.melds import CANASTA, SMALLEST_MELD
from engine.moves import DISCARD, DRAW, DREW, MELD, OVER, SHOW, TAKE, THREE, Move
from engine.referee import (
    KEEP_A_CARD,
    PARTNER_SAID_NO,
    groups_refusal,
    minimum_refusal,
    turn_refusal,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import ModernTable, View
    from engine.moves import Group

LONGEST_FOR_A_TAKE = CANASTA - SMALLEST_MELD


def refusal(view: "View", move: Move) -> str | None:
    """Return why the seat may not make this move, or None if it may."""
    action = move.action
    if action == THREE and view.phase != OVER:
        return None if view.threes_held() else "You hold no 3"
    if action == SHOW and view.phase != OVER:
        return _showing_refusal(view)
    reason = turn_refusal(view, move)
    if reason or action == DRAW:
        return reason
    if action == DISCARD:
        return discard_refusal(view, move.card)
    reason = (claim_refusal(view, move) if action == TAKE else None) or groups_refusal(view, move)
    if reason:
        return reason
    after = view.after(move)
    return (
        _ranks_refusal(view, move, after)
        or _opening_refusal(view, move)
        or _no_discard_refusal(after)
    )


def pile_refusal(view: "View") -> str | None:
    """Return why the pile cannot be taken with any cards, or None."""
    table = view.table
    return top_refusal(table, view.side, table.top) if table.pile_size else "The pile is empty"


def top_refusal(table: "ModernTable", side: int, top: int) -> str | None:
    """Return why a side cannot take a pile that has this card on top, or None."""
    if top not in NATURALS:
        return "A wild stops the pile"
    if table.is_closed(side, top):
        return _closed_refusal(top)
    is_long = table.melds[side].size[top] > LONGEST_FOR_A_TAKE
    return f"No room for 3 more {card_name(top)}s" if is_long else None


def claim_refusal(view: "View", move: Move) -> str | None:
    """Return why the cards melded with the top card give no right to the pile, or None."""
    top = view.table.top
    has_pair = any(group[0] == top and group[1] > 1 for group in move.groups)
    return pile_refusal(view) or (None if has_pair else f"You need two {card_name(top)}s")


def opening_points(move: Move) -> int:
    """Return what a move counts toward the minimum. No card of the pile counts."""
    return Move(MELD, _opening_groups(move)).points(POINTS)


def discard_refusal(view: "View", card: int) -> str | None:
    """Return why this held card may not be discarded, or None if it may."""
    if card not in NATURALS and not is_wild(card):
        return "A 3 is never discarded"
    if view.hand_size == 1 and not view.melds.going_out_refusal():
        return None
    if view.hand_size == 1 and not view.is_talon_due():
        return view.melds.going_out_refusal()
    if is_wild(card):
        return "Discard a natural card" if view.laid_natural or view.holds_a_natural() else None
    if not view.table.pile_size:
        own = _first_discard_class(view, card)
        if own and any(view.hand[at] and _first_discard_class(view, at) < own for at in NATURALS):
            return (
                "Empty pile: no 7 or ace" if is_seven_or_ace(card) else "Empty pile: no closed rank"
            )
    return None


def _first_discard_class(view: "View", rank: int) -> int:
    """Rank a discard onto an empty pile: only the lowest class in hand is allowed."""
    return 2 if is_seven_or_ace(rank) else view.table.is_closed(1 - view.side, rank)


def _closed_refusal(rank: int) -> str:
    return f"{card_name(rank)}s are closed"


def _opening_groups(move: Move) -> "list[Group]":
    """Return the groups that count toward an opening."""
    return [group for group in move.groups if sum(group[1:]) >= SMALLEST_MELD]


def _showing_refusal(view: "View") -> str | None:
    if view.melds.opened:
        return "Your side has opened"
    if view.phase != DREW:
        return "Draw first"
    return None if special_hand(view.hand, view.rules.specials) else "That is no special hand"


def _ranks_refusal(view: "View", move: Move, after: "View") -> str | None:
    size, wilds = after.melds.size, after.melds.wilds
    for rank, _, twos, jokers in move.groups:
        if view.table.is_closed(view.side, rank):
            return _closed_refusal(rank)
        if (twos or jokers) and rank != WILDS:
            reason = view.wild_refusal(rank, size[rank] - wilds[rank], size[WILDS])
            if reason:
                return reason
    return None


def _opening_refusal(view: "View", move: Move) -> str | None:
    rules = view.rules
    if view.melds.opened:
        return None
    if view.threes_held():
        return "Lay out your 3 first"
    is_clean = False
    for rank, naturals, twos, jokers in _opening_groups(move):
        if rules.splash and CANASTA in (naturals, twos + jokers):
            return None
        is_clean = is_clean or (rules.wild_opening if rank == WILDS else not twos + jokers)
    no_clean = None if is_clean else "Open with a clean meld too"
    return minimum_refusal(view, opening_points(move)) or no_clean


def _no_discard_refusal(after: "View") -> str | None:
    """Refuse a meld after which the player would have no legal discard."""
    if not after.hand_size:
        return KEEP_A_CARD
    if after.hand_size == 1:
        reason = after.melds.going_out_refusal()
        if not reason:
            return None if after.may_go_out else PARTNER_SAID_NO
        if not after.is_talon_due():
            return reason
    if after.laid_natural and not after.holds_a_natural():
        return "Keep a natural to discard"
    return None
