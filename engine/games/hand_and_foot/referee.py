"""Whether a move is legal. Every refusal fits one 26-character line of the screen."""

from engine.cards import BLACK_THREE, JOKER, RED_THREE, TWO, WILDS, card_name, is_wild
from engine.moves import DISCARD, DRAW, TAKE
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
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move


def refusal(view: "View", move: "Move") -> str | None:
    """Why the seat may not make this move, or None if it may."""
    fault = turn_refusal(view, move)
    if fault or move.action in (DRAW, DISCARD):
        return fault
    return (
        (claim_refusal(view, move) if move.action == TAKE else None)
        or groups_refusal(view, move)
        or minimum_refusal(view, opening_points(view, move))
        or (_going_out_refusal(view.after(move)) if view.goes_out(move) else None)
    )


def pile_refusal(view: "View") -> str | None:
    """Why no cards at all could take the pile."""
    table = view.table
    if not table.pile_size:
        return "The pile is empty"
    if table.top in (BLACK_THREE, RED_THREE):
        return "A 3 stops the pile"
    return "A wild stops the pile" if is_wild(table.top) and not view.rules.wild_books else None


def claim_refusal(view: "View", move: "Move") -> str | None:
    """Why the cards laid with the top card give no right to the pile."""
    top = view.table.top
    place = 3 if top == JOKER else 2 if top == TWO else 1
    alike = sum(group[place] for group in move.groups if group[0] == min(top, WILDS))
    return pile_refusal(view) or (None if alike > 1 else f"You need two {card_name(top)}s")


def going_out_lack(view: "View") -> str | None:
    partners = None if view.partners_are_in_foot() else "Partner must play the foot"
    return view.melds.going_out_refusal() or partners


def _going_out_refusal(after: "View") -> str | None:
    """The never-stranded rule, for a hand of one card or none."""
    if after.rules.must_discard and not after.hand_size:
        return going_out_lack(after) or KEEP_A_CARD
    return going_out_lack(after) or (None if after.may_go_out else TOLD_TO_STAY)
