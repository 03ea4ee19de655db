"""A sound club player.

It opens as soon as it safely can, and starts a risky meld only with most of it in hand. It keeps
pairs and a long hand for the pile, and spends wilds only to finish canastas. It sheds a third seven
or ace before the hand can end, and otherwise throws what the next player cannot use. It goes out
unless that would leave a risky meld short, or lose the game. When a draw brings two cards, it
melds all that it safely can.
"""

from engine.bots.habits import Draft, cheapest_of
from engine.bots.outlook import winner_if_out
from engine.cards import NATURALS, POINTS, WILDS, is_wild
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import RISKY, WILD, discards, way_out, way_to_open, way_to_take
from engine.games.modern.referee import LONGEST_FOR_A_TAKE, refusal
from engine.games.modern.view import CAUGHT_WITH, is_seven_or_ace
from engine.melds import CANASTA, SMALLEST_MELD
from engine.moves import DRAW, DRAWING, SHOW, THREE, Move
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import View

WORTHWHILE_PILE = 3
RISKY_START = 5  # cards in hand that it needs to start a risky meld, while the stock is long
LONG_STOCK = 28
NEW_MELD = 4  # cards in hand that it needs to start any other, with a partner to add to it
KEPT_ALONE, KEPT_WITH_A_PARTNER = 10, 5  # cards, but for a canasta: a short hand wins no pile

# What a discard costs, in rough points.
BREAKS_PAIR = 130
BREAKS_SET = 70
PER_COPY_TO_COME = 9
FITS_OUR_MELD = 90
FEEDING_PER_CARD = 25  # if the next player is sure to take the pile
SHEDS_A_PENALTY = -250


def choose(view: "View") -> Move:
    for action in (SHOW, THREE):
        if not view.melds.opened and not refusal(view, Move(action)):
            return Move(action)
    if view.phase == DRAWING:
        return _take(view) or Move(DRAW)
    out = way_out(view)
    if out and wants_out(view.after(out)):
        return out
    meld = _melds(view) if view.melds.opened else _opening(view)
    if meld:
        return meld
    unseen = unseen_cards(view)
    return cheapest_of(discards(view), lambda card: discard_cost(view, card, unseen))


def wants_out(view: "View") -> bool:
    """Return whether to go out, given the view after the last meld."""
    winner = winner_if_out(view)
    if winner is not None:
        return winner == view.side
    has_short_meld = any(view.melds.is_short(rank) for rank in RISKY_RANKS)
    return not has_short_meld or _is_last_turn(view)


def _is_last_turn(view: "View") -> bool:
    return view.table.stock_size <= view.rules.players * view.rules.draw


def _is_brisk(view: "View") -> bool:
    """Return whether the stock will be gone too soon for waiting to pay."""
    return view.rules.draw > 1


def _may_risk(view: "View", cards: int) -> bool:
    """Return whether so many cards are enough to start a risky meld."""
    return cards >= (RISKY_START if view.table.stock_size >= LONG_STOCK else CANASTA)


def _take(view: "View") -> Move | None:
    table, top, take = view.table, view.table.top, way_to_take(view)
    starts_risky = is_seven_or_ace(top) and not view.melds.size[top]
    may_risk = starts_risky and _may_risk(view, view.hand[top] + 1)
    if not view.melds.opened:
        return take or (way_to_take(view, RISKY) if may_risk else None)
    if not take or (starts_risky and not may_risk):
        return None
    if view.goes_out(take):
        return take if wants_out(view.after(take)) else None
    if _is_brisk(view) and not view.melds.going_out_refusal():
        return None
    return take if table.pile_size >= WORTHWHILE_PILE or view.melds.size[top] else None


def _opening(view: "View") -> Move | None:
    opening = way_to_open(view, WILD) if _may_risk(view, view.wilds_held()) else None
    if opening or not _is_last_turn(view):
        return opening or way_to_open(view)
    return None  # without a canasta, melded cards count against the side as well


def _melds(view: "View") -> Move | None:
    hand, sizes, draft = view.hand, view.melds.size, Draft(view)
    closing = _is_brisk(view) or _is_last_turn(view) or _is_threatened(view)
    kept = KEPT_WITH_A_PARTNER if view.rules.has_partners else KEPT_ALONE
    if sizes[WILDS] or _may_risk(view, draft.spare):
        draft.add(WILDS, 0, min(draft.spare, CANASTA - sizes[WILDS]))
    longest_first = [(-sizes[rank] - hand[rank], rank) for rank in NATURALS]
    for _, rank in sorted(longest_first):
        size = sizes[rank]
        held = min(hand[rank], CANASTA - size)
        short = CANASTA - size - held
        if is_seven_or_ace(rank) and not size and not _may_risk(view, held):
            continue
        if size + held < SMALLEST_MELD:
            continue
        if 0 < short <= draft.spare and draft.add(rank, held, short):
            continue
        keeps_pair = held == 2 and 0 < size <= LONGEST_FOR_A_TAKE
        waits = not size and (held < NEW_MELD or not view.rules.has_partners)
        is_free = not short or closing or view.melds.is_short(rank)
        if held and (is_free or not (keeps_pair or waits or draft.left - held < kept)):
            draft.add(rank, held)
    return draft.move()


def _is_threatened(view: "View") -> bool:
    """Return whether the other side has the canastas to go out."""
    return view.table.melds[1 - view.side].canastas >= view.rules.books_to_go_out()


def discard_cost(view: "View", card: int, unseen: list[int]) -> int:
    if is_wild(card):
        return POINTS[card]
    table, held = view.table, view.hand[card]
    if _is_brisk(view) and not view.melds.going_out_refusal():  # shed what can never be melded
        is_stuck = table.is_closed(view.side, card) or is_seven_or_ace(card)
        return (held + view.melds.size[card]) * (not is_stuck) - held * is_stuck
    cost = _feeding_cost(view, card, unseen)
    if not table.is_closed(view.side, card):
        cost += unseen[card] * PER_COPY_TO_COME + FITS_OUR_MELD * (view.melds.size[card] > 0)
        cost += 0 if held == 1 else BREAKS_PAIR if held == 2 else BREAKS_SET
    if is_seven_or_ace(card) and held >= CAUGHT_WITH:
        is_late = table.stock_size < LONG_STOCK or any(melds.canastas for melds in table.melds)
        cost += SHEDS_A_PENALTY * (is_late or held == CAUGHT_WITH)
    return cost


def _feeding_cost(view: "View", card: int, unseen: list[int]) -> int:
    """Return the cost of the chance that the next player takes the pile with this discard."""
    table, next_seat = view.table, view.rules.seat_after(view.seat)
    theirs, known = table.melds_of(next_seat), table.picked_up[next_seat][card]
    if table.is_closed(1 - view.side, card) or theirs.size[card] > LONGEST_FOR_A_TAKE:
        return 0
    tenths = 10 if known > 1 else min(6, max(0, unseen[card] - 1 + 3 * known))
    return (table.pile_size + 1) * FEEDING_PER_CARD * tenths // (10 if theirs.opened else 30)
