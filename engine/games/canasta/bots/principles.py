"""The principles that the badge teaches for Canasta. docs/principles.md gives their worth.

Where one canasta lets a side go out, hands are short, and some principles ask for less patience.
"""

from engine.cards import BLACK_THREE, NATURALS, is_wild
from engine.games.canasta.plans import way_to_open
from engine.games.canasta.referee import must_take
from engine.melds import CANASTA
from engine.moves import DISCARD, MELD, TAKE
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View
    from engine.moves import Move

PRINCIPLES = (
    "Open late: a full hand wins more piles",
    "Let it grow: your pair will win a bigger pile",
    "Cash in: they are near going out",
    "Freeze: a wild guards a big pile",
    "Count: the more seen, the fewer they can hold",
    "Hold back: a long hand has pairs to take piles",
    "Wilds last: a natural canasta pays more",
    "Threes first: a 3 stops an open pile",
    "Guard: a natural may give them this big pile",
    "Bait: throw from three, and one may come back",
    "Save for 120: wilds help you open",
)
OPEN_LATE, GROW, CASH_IN, FREEZE, COUNT, HOLD, WILDS_LAST, THREES, GUARD, BAIT, SAVE = range(11)
_WORTH_TAKING, _WORTH_GUARDING, _HUGE = 10, 5, 20  # cards in the pile
THREATENING, _ENOUGH_MELDS = 4, 5  # melds


def broken(view: "View", move: "Move") -> list[int]:
    """Return the numbers of the principles that a legal move breaks."""
    rules, pile = view.rules, view.table.pile_size
    is_short = rules.canastas == 1
    theirs = max(_melds(view, side) for side in range(rules.sides) if side != view.side)
    is_patient = theirs < THREATENING and not view.is_last_turn()
    if move.action == DISCARD:
        is_late = not view.melds.opened and theirs >= THREATENING and way_to_open(view)
        return [CASH_IN] * bool(is_late) + _broken_by_discard(view, move.card, theirs)
    if view.goes_out(move) or not is_patient:
        return []
    if move.action == TAKE:
        return [GROW] * (pile < (3 if is_short else _WORTH_TAKING) and not must_take(view))
    if move.action != MELD:
        return []
    if not view.melds.opened:
        return [OPEN_LATE] * (not is_short or view.minimum() < 90)
    sizes = view.melds.size
    finishes = any(
        twos + jokers and sizes[rank] < CANASTA <= sizes[rank] + naturals + twos + jokers
        for rank, naturals, twos, jokers in move.groups
    )
    is_early = pile >= 3 and _melds(view, view.side) < _ENOUGH_MELDS
    return [HOLD] * is_early + [WILDS_LAST] * (finishes and not is_short)


def _melds(view: "View", side: int) -> int:
    return sum(size > 0 for size in view.table.melds[side].size)


def _broken_by_discard(view: "View", card: int, their_melds: int) -> list[int]:
    """Return the first principle of discarding that has a say, if the card goes against it."""
    table, hand, rules = view.table, view.hand, view.rules
    next_seat, pile = rules.seat_after(view.seat), table.pile_size
    is_frozen, is_short = view.frozen_for(next_seat), rules.canastas == 1
    if view.hand_size == 1 or not table.stock_size:
        return []
    if hand[BLACK_THREE] and not is_frozen:
        return [THREES] * (card != BLACK_THREE)
    unseen, held = unseen_cards(view), [rank for rank in NATURALS if hand[rank]]
    unseen = [count + known for count, known in zip(unseen, table.picked_up[next_seat])]
    is_saving = is_short and view.minimum() >= 120
    may_spend = view.wilds_held() and not is_saving
    is_behind = _melds(view, view.side) <= their_melds and not view.is_last_turn()
    if view.wilds_held() and is_saving and is_wild(card) and held:
        return [SAVE]
    if may_spend and not is_frozen and pile >= _WORTH_GUARDING and is_behind:
        return [FREEZE] * (not is_wild(card))
    can_guard = is_frozen and pile >= _HUGE and (hand[BLACK_THREE] or may_spend)
    if can_guard and all(unseen[rank] > 1 for rank in held):
        return [GUARD] * (card in NATURALS or (is_wild(card) and hand[BLACK_THREE] > 0))
    theirs = table.melds_of(next_seat).size
    safe = [rank for rank in held if is_frozen or not theirs[rank]]
    if card not in NATURALS or not safe:
        return []
    if pile >= _WORTH_GUARDING:
        return [COUNT] * (card not in safe or unseen[card] > min(unseen[rank] for rank in safe))
    baits = [rank for rank in safe if hand[rank] > 2]
    return [BAIT] * bool(baits and not is_short and card not in baits)
