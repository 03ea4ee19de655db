"""Whether a move is legal. Every refusal fits one 26-character line of the screen."""

from engine.cards import NATURALS, WILDS, card_name, is_wild
from engine.games.modern.specials import special_hand
from engine.games.modern.view import is_guarded
from engine.melds import CANASTA, SMALLEST_MELD
from engine.moves import DISCARD, DRAW, MELD, SHOW, TAKE, THREE, Move
from engine.phases import DREW, OVER
from engine.referee import KEEP_A_CARD, TOLD_TO_STAY, groups_refusal, minimum_refusal, turn_refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import View
    from engine.moves import Group

LONGEST_FOR_A_TAKE = CANASTA - SMALLEST_MELD


def refusal(view: "View", move: Move) -> str | None:
    """Why the seat may not make this move, or None if it may."""
    action = move.action
    if action == THREE and view.phase != OVER:
        return None if view.threes_held() else "You hold no 3"
    if action == SHOW and view.phase != OVER:
        return _showing_refusal(view)
    fault = turn_refusal(view, move)
    if fault or action == DRAW:
        return fault
    if action == DISCARD:
        return discard_refusal(view, move.card)
    fault = (claim_refusal(view, move) if action == TAKE else None) or groups_refusal(view, move)
    if fault:
        return fault
    after = view.after(move)
    return (
        _ranks_refusal(view, move, after)
        or _opening_refusal(view, move)
        or _stranding_refusal(after)
    )


def pile_refusal(view: "View") -> str | None:
    """Why no cards at all could take the pile."""
    table = view.table
    if not table.pile_size:
        return "The pile is empty"
    if is_wild(table.top):
        return "A wild stops the pile"
    if table.is_closed(view.side, table.top):
        return _closed(table.top)
    if view.melds.size[table.top] > LONGEST_FOR_A_TAKE:
        return f"No room for 3 more {card_name(table.top)}s"
    return None


def claim_refusal(view: "View", move: Move) -> str | None:
    """Why the cards laid with the top card give no right to the pile."""
    top = view.table.top
    has_pair = any(group[0] == top and group[1] > 1 for group in move.groups)
    return pile_refusal(view) or (None if has_pair else f"You need two {card_name(top)}s")


def opening_points(move: Move) -> int:
    return Move(MELD, _counting(move)).points()


def discard_refusal(view: "View", card: int) -> str | None:
    """Of a card that is held."""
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
            return "Empty pile: no 7 or ace" if is_guarded(card) else "Empty pile: no closed rank"
    return None


def _first_discard_class(view: "View", rank: int) -> int:
    return 2 if is_guarded(rank) else view.table.is_closed(1 - view.side, rank)


def _closed(rank: int) -> str:
    return f"{card_name(rank)}s are closed"


def _counting(move: Move) -> "list[Group]":
    """The groups that count toward an opening."""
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
            return _closed(rank)
        if (twos or jokers) and rank != WILDS:
            fault = view.wild_refusal(rank, size[rank] - wilds[rank], size[WILDS])
            if fault:
                return fault
    return None


def _opening_refusal(view: "View", move: Move) -> str | None:
    rules = view.rules
    if view.melds.opened:
        return None
    if view.threes_held():
        return "Lay out your 3 first"
    is_clean = False
    for rank, naturals, twos, jokers in _counting(move):
        if rules.splash and CANASTA in (naturals, twos + jokers):
            return None
        is_clean = is_clean or (rules.wild_opening if rank == WILDS else not twos + jokers)
    no_clean = None if is_clean else "Open with a clean meld too"
    return minimum_refusal(view, opening_points(move)) or no_clean


def _stranding_refusal(after: "View") -> str | None:
    """Why the player could not then discard."""
    if not after.hand_size:
        return KEEP_A_CARD
    if after.hand_size == 1:
        lack = after.melds.going_out_refusal()
        if not lack:
            return None if after.may_go_out else TOLD_TO_STAY
        if not after.is_talon_due():
            return lack
    if after.laid_natural and not after.holds_a_natural():
        return "Keep a natural to discard"
    return None
